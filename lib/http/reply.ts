import type { ServerResponse } from 'node:http';
import type { Http2ServerResponse } from 'node:http2';
import type { WrittenJson } from '../api/json-writer';
import type { Claim } from './claim';

/** A reply goes this much at a time, as one write would not show whether the client is reading. */
const SLICE_BYTES = 512 * 1024;

/** HTTP/2's response has no `destroyed` of its own. */
export const isClosed = (res: ServerResponse) =>
  res.destroyed ?? (res as unknown as Http2ServerResponse).stream.destroyed;

/** Aborts if the client leaves before it has its reply. */
export function departureFrom(res: ServerResponse): AbortSignal {
  const controller = new AbortController();
  if (isClosed(res)) controller.abort();
  else res.once('close', () => res.writableEnded || controller.abort());
  return controller.signal;
}

/** Writes the body, and releases the claim when the client has taken it, has left or has stalled. */
export function writeReply(res: ServerResponse, json: WrittenJson, size: number, claim: Claim) {
  writeSlices(res, Array.isArray(json) ? json : slicesOf(json), claim);
  if (res.writableFinished || isClosed(res)) return claim.release();
  const release = () => claim.release();
  res.once('finish', release).once('close', release);
  claim.holdSent(size);
  claim.startTransfer(() => {
    release();
    res.destroy();
  });
}

function slicesOf(bytes: Uint8Array) {
  const slices = [];
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) slices.push(bytes.subarray(at, at + SLICE_BYTES));
  return slices;
}

function writeSlices(res: ServerResponse, slices: (string | Uint8Array)[], claim: Claim) {
  let next = 0;
  function write() {
    claim.noteProgress();
    for (let written = 0; next < slices.length - 1;) {
      const slice = slices[next++];
      written += slice.length;
      // Lambda adapters return nothing, and never drain.
      if (res.write(slice, 'ascii') === false && written >= SLICE_BYTES) return;
    }
    if (next < slices.length) res.end(slices[next++], 'ascii');
  }
  // Not `once` for each wait: the `compression` middleware moves these listeners to where they are never removed.
  if (slices.length > 1) res.on('drain', write);
  write();
}
