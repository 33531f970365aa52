import type { ErrorCode } from '../errors';

/** What happened to one request. It never holds prompt text. */
export interface RequestEvent {
  /** One of a fixed few, such as `/tokenize`, whatever the path's prefix and spelling. */
  route: string;
  /** The name that the resolver found a model for. */
  model: string | undefined;
  tokens: number | undefined;
  durationMs: number;
  outcome: 'ok' | 'client_gone' | ErrorCode;
  /** Whether the request went on to the host's next handler. */
  passedOn: boolean;
  /** Whether the model's server was asked. */
  answeredBy: 'local' | 'upstream';
  /** Why the server was asked, such as the first difference that a probe found. */
  askedBecause: string | undefined;
  requestId: string;
}
