import type { ServerResponse } from 'node:http';
import type { Http2ServerResponse } from 'node:http2';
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
export function writeReply(res: ServerResponse, json: Uint8Array, claim: Claim) {
  writeSlices(res, json, claim);
  if (res.writableFinished || isClosed(res)) return claim.release();
  const release = () => claim.release();
  res.once('finish', release).once('close', release);
  claim.holdSent(json.length);
  claim.startTransfer(() => {
    release();
    res.destroy();
  });
}

function writeSlices(res: ServerResponse, bytes: Uint8Array, claim: Claim) {
  let sent = 0;
  function nextSlice() {
    sent += SLICE_BYTES;
    return bytes.subarray(sent - SLICE_BYTES, sent);
  }
  function write() {
    claim.noteProgress();
    // Lambda adapters return nothing, and never drain.
    while (bytes.length - sent > SLICE_BYTES) if (res.write(nextSlice()) === false) return;
    if (sent < bytes.length) res.end(nextSlice());
  }
  // Not `once` for each wait: the `compression` middleware moves these listeners to where they are never removed.
  if (bytes.length > SLICE_BYTES) res.on('drain', write);
  write();
}
