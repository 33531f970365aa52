import type { ErrorCode, TokenizeError } from '../errors';

/** How one API writes an error. */
export interface ErrorShape {
  /** The name of its schema. */
  schema: string;
  write(error: TokenizeError): object;
}

export const OPENAI_ERROR: ErrorShape = {
  schema: 'ErrorReply',
  write: ({ message, status, param, code }) => ({
    error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', param, code },
  }),
};

const ANTHROPIC_TYPES: Partial<Record<ErrorCode, string>> = {
  model_not_found: 'not_found_error',
  request_too_large: 'request_too_large',
  overloaded: 'overloaded_error',
};

/** This shape has no field for the code, so the message carries it, unless agents know the error by Anthropic's words. */
export const ANTHROPIC_ERROR: ErrorShape = {
  schema: 'AnthropicErrorReply',
  write: ({ message, status, code }) => ({
    type: 'error',
    error: {
      type: ANTHROPIC_TYPES[code] ?? (status >= 500 ? 'api_error' : 'invalid_request_error'),
      message: code === 'context_length_exceeded' ? message : `${message} (${code})`,
    },
  }),
};
