import type { ServerResponse } from 'node:http';
import type { Http2ServerResponse } from 'node:http2';
import type { Claim } from './claim';

/** A longer reply goes in slices, as one write would not show whether the client is reading. */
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
export function writeReply(res: ServerResponse, json: string | Uint8Array, size: number, claim: Claim) {
  if (size <= SLICE_BYTES) res.end(json);
  else writeSlices(res, typeof json === 'string' ? Buffer.from(json) : json, claim);
  if (res.writableFinished || isClosed(res)) return claim.release();
  const release = () => claim.release();
  res.once('finish', release).once('close', release);
  claim.holdSent(size);
  claim.startTransfer(() => {
    release();
    res.destroy();
  });
}

function writeSlices(res: ServerResponse, bytes: Uint8Array, claim: Claim) {
  let rest: Uint8Array | undefined = bytes;
  function write() {
    claim.noteProgress();
    while (rest && rest.length > SLICE_BYTES) {
      const slice = rest.subarray(0, SLICE_BYTES);
      rest = rest.subarray(SLICE_BYTES);
      // Lambda adapters return nothing, and never drain.
      if (res.write(slice) === false) return;
    }
    if (rest) res.end(rest);
    rest = undefined;
  }
  res.on('drain', write);
  write();
}
