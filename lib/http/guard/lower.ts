import type { JsonBody } from '../../api';
import { dispatch } from '../../threads/dispatch';
import type { Exchange } from '../exchange';

/** Forwards the body with another number in one top-level field, and every other byte as it was. */
export async function lowerField(exchange: Exchange, body: JsonBody, name: string, value: number) {
  const { config, req } = exchange;
  const { bytes } = body;
  const job = { name: 'memberSpan', input: { body, name }, policy: config.policyFor(req) } as const;
  const span = await dispatch(job, { workers: config.workers, size: bytes.length });
  if (!span) throw new Error(`The body that was counted has no ${name}.`);
  const sent = Buffer.from(bytes.subarray(span.start, span.end)).toString();
  // The span includes the white space around the number.
  const lowered = Buffer.from(sent.replace(sent.trim(), String(value)));
  exchange.replaceBody(Buffer.concat([bytes.subarray(0, span.start), lowered, bytes.subarray(span.end)]));
}
