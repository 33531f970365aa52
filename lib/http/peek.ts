import type { IncomingMessage } from 'node:http';
import { Chunks } from '../api/body/chunks';
import { Abandoned } from '../threads/pool';
import type { Claim } from './claim';

type Listener = (chunk: unknown) => void;

/** Not `req.complete`: Lambda adapters set that before the first byte, and HTTP/2 only when the stream has been drained. */
const hasArrived = (req: IncomingMessage) =>
  (req as IncomingMessage & { _readableState: { ended: boolean } })._readableState.ended;

/** Reads a request's body and puts it back, so that a proxy or parser behind us gets the very same bytes. */
export class Peek {
  /** The host's `data` listeners. They get the body once, together with whoever reads it after us. */
  private readonly muted: Listener[];
  private wasFlowing: boolean;

  constructor(private readonly req: IncomingMessage) {
    this.muted = req.rawListeners('data') as Listener[];
    this.wasFlowing = req.readableFlowing ?? this.muted.length > 0;
    if (this.wasFlowing || this.muted.length > 0) req.pause();
    for (const listener of this.muted) req.off('data', listener);
  }

  /** `admit` gets the size that the next chunk brings the body to. It may throw, or return a promise to wait for. */
  read(claim: Claim, admit: (size: number) => Promise<void> | undefined) {
    const { req } = this;
    return new Promise<Buffer | Chunks>((resolve, reject) => {
      const chunks: Buffer[] = [];
      let size = 0;
      let state: 'reading' | 'waiting' | 'done' = 'reading';

      function finish(error?: unknown) {
        if (state === 'done') return;
        state = 'done';
        claim.endTransfer();
        req.off('readable', read).off('close', abandon);
        // In the same tick as the last read, or the stream would end.
        if (error || Chunks.canHold(chunks, size)) {
          for (const chunk of chunks.toReversed()) req.unshift(chunk);
          return error ? reject(error) : resolve(new Chunks(chunks, size));
        }
        const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, size);
        // The joined copy goes back, so that the chunks are garbage at once.
        if (size > 0) req.unshift(bytes);
        chunks.length = 0;
        resolve(bytes);
      }

      function read() {
        if (state !== 'reading') return;
        try {
          while (req.readableLength > 0) {
            const room = admit(size + req.readableLength);
            if (room) return waitFor(room);
            const chunk = req.read();
            // Text, if the host has called setEncoding.
            const bytes = typeof chunk === 'string' ? Buffer.from(chunk, req.readableEncoding ?? undefined) : chunk;
            size += bytes.length;
            chunks.push(bytes);
            claim.noteProgress();
          }
        } catch (error) {
          return finish(error);
        }
        if (hasArrived(req)) finish();
      }

      function waitFor(room: Promise<void>) {
        state = 'waiting';
        room.then(() => {
          if (state === 'waiting') state = 'reading';
          read();
        }, finish);
      }

      const abandon = () => finish(new Abandoned());
      if (req.destroyed) return abandon();
      claim.startTransfer(finish);
      req.on('close', abandon);
      if (hasArrived(req)) read();
      else req.on('readable', read);
    });
  }

  /** Puts other bytes in place of a body that has been read. */
  replace(bytes: Buffer) {
    while (this.req.readableLength > 0) this.req.read();
    this.req.unshift(bytes);
  }

  /** Leaves the stream as we found it, but for the body that waits in it. */
  handBack() {
    const { req, muted } = this;
    // A Lambda adapter clears this as soon as the app first waits, and a body parser would then skip the body.
    if (!req.readable) req.readable = true;
    if (muted.length > 0) req.pause();
    for (const listener of muted.splice(0)) req.on('data', listener);
    if (this.wasFlowing) holdFlow(req);
    this.wasFlowing = false;
  }
}

/**
 * Express takes a turn of the event loop to leave a router, in which a host's `data` listener would drain the body before
 * the next handler sees it. So the stream is left for the next reader to start, and flows again if none comes.
 */
export function holdFlow(req: IncomingMessage) {
  Object.assign(req.pause(), { readableFlowing: null });
  setImmediate(setImmediate, () => req.readableFlowing === null && req.listenerCount('data') > 0 && req.resume());
}
