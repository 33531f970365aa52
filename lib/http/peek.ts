import type { IncomingMessage } from 'node:http';
import { Abandoned } from '../threads/pool';

/**
 * Reads a request's body and puts it back, so that a proxy or parser behind us gets the very same bytes.
 * `onGrowth` gets the size so far, and stops the reading by throwing.
 */
export function peekBody(req: IncomingMessage, onGrowth: (size: number) => void) {
  return new Promise<Buffer[]>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;

    function finish(error?: unknown) {
      req.off('readable', read).off('close', abandon);
      // In the same tick as the last read, or the stream would end.
      for (let at = chunks.length - 1; at >= 0; at--) req.unshift(chunks[at]);
      if (error) reject(error);
      else resolve(chunks);
    }

    function read() {
      try {
        while (req.readableLength > 0) {
          const chunk = req.read();
          chunks.push(chunk);
          size += chunk.length;
          onGrowth(size);
        }
      } catch (error) {
        return finish(error);
      }
      if (req.complete) finish();
    }

    const abandon = () => reject(new Abandoned());
    if (req.destroyed) abandon();
    else if (req.complete) read();
    else req.on('readable', read).on('close', abandon);
  });
}
