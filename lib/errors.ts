const STATUS_BY_CODE = {
  json_parse_error: 400,
  invalid_request_error: 400,
  unsupported_content: 400,
  context_length_exceeded: 400,
  model_not_found: 404,
  request_timeout: 408,
  request_too_large: 413,
  server_error: 500,
  model_unavailable: 503,
  overloaded: 503,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

/** These say nothing against the request: the model's own server may well take it. */
const UNCOUNTABLE: ErrorCode[] = ['unsupported_content', 'model_not_found', 'request_too_large', 'model_unavailable'];

/** A failure whose message is fit to send to a client. Details for the operator alone, such as paths, go in `cause`. */
export class TokenizeError extends Error {
  override readonly name = 'TokenizeError';
  readonly status: number;
  /** Whether the request may be sound, and only cannot be counted here. */
  readonly uncountable: boolean;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly param: string | null = null,
    options?: ErrorOptions & { uncountable?: boolean },
  ) {
    super(message, options);
    this.status = STATUS_BY_CODE[code];
    this.uncountable = options?.uncountable ?? UNCOUNTABLE.includes(code);
  }
}

export const invalidRequest = (message: string, param: string | null = null) =>
  new TokenizeError('invalid_request_error', message, param);

export const modelUnavailable = (message: string, cause?: unknown) =>
  new TokenizeError('model_unavailable', message, null, { cause });
