import { isRecord } from '../options';

/** A POST with a body, and otherwise a GET. */
export interface Call {
  path: string;
  body?: Uint8Array;
}

export interface Reply {
  status: number;
  bytes: Uint8Array;
}

const LONGEST_COMPLAINT = 500;

/** The reply's JSON, or undefined if it is none. */
export function jsonOf({ bytes }: Pick<Reply, 'bytes'>): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** A member of a value of unknown shape. */
export const member = (value: unknown, ...path: string[]) =>
  path.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);

/** What an error reply says. */
export function complaintOf(reply: Reply) {
  const json = jsonOf(reply);
  const said = [member(json, 'error', 'message'), member(json, 'message'), member(json, 'detail')];
  return said.find((text) => typeof text === 'string')?.slice(0, LONGEST_COMPLAINT) ?? `status ${reply.status}`;
}

export const lacksModel = (reply: Reply) => reply.status === 404 && member(jsonOf(reply), 'error', 'param') === 'model';

/** vLLM's Rust server answers 403 on a route that is turned off. */
export const lacksRoute = (reply: Reply) => [403, 404, 405, 501].includes(reply.status) && !lacksModel(reply);

export const sizeOf = (replies: Reply[]) => replies.reduce((sum, { bytes }) => sum + bytes.length, 0);
