const STATUS_BY_CODE = {
  json_parse_error: 400,
  invalid_request_error: 400,
  unsupported_content: 400,
  context_length_exceeded: 400,
  model_not_found: 404,
  request_too_large: 413,
  server_error: 500,
  model_unavailable: 503,
  overloaded: 503,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

/** A failure whose message is fit to send to a client. Details for the operator alone, such as paths, go in `cause`. */
export class TokenizeError extends Error {
  override readonly name = 'TokenizeError';
  readonly status: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly param: string | null = null,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.status = STATUS_BY_CODE[code];
  }
}

export const invalidRequest = (message: string, param: string | null = null) =>
  new TokenizeError('invalid_request_error', message, param);

export const modelUnavailable = (message: string, cause?: unknown) =>
  new TokenizeError('model_unavailable', message, null, { cause });
