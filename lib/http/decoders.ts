import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { parseError } from '../api/json-body';

type Decompress = (bytes: Buffer, options: object, done: (error: Error | null, result: Buffer) => void) => void;

export interface Decoder {
  /** What it may hold beside its input and output. */
  windowBytes: number;
  /** Gives nothing if the output would be over `maxOutputLength` bytes. */
  decode(bytes: Buffer, maxOutputLength: number): Promise<Buffer | undefined>;
}

function decoder(name: string, decompress: Decompress, windowBytes: number): [string, Decoder] {
  const run = promisify(decompress);
  const decode = (bytes: Buffer, maxOutputLength: number) =>
    run(bytes, { maxOutputLength, chunkSize: 1 << 16 }).catch((error) => {
      if (error.code === 'ERR_BUFFER_TOO_LARGE') return undefined;
      throw parseError(`The request body is not valid ${name} data.`);
    });
  return [name, { windowBytes, decode }];
}

/**
 * Decodes one small body and one large one at a time. Filling several windows at once took the cores from the host's
 * own thread.
 */
function inTurn([name, { windowBytes, decode }]: [string, Decoder]): [string, Decoder] {
  const latest = new Map<number, Promise<unknown>>();
  function decodeNext(bytes: Buffer, maxOutputLength: number) {
    const next = Promise.resolve(latest.get(maxOutputLength)).then(() => decode(bytes, maxOutputLength));
    // Not the result, which would stay in memory.
    latest.set(
      maxOutputLength,
      Promise.allSettled([next]).then(() => undefined),
    );
    return next;
  }
  return [name, { windowBytes, decode: decodeNext }];
}

/** Brotli fills its window of up to 16 MiB before it gives a byte. That of zstd fills only as the output grows. */
const DECODERS = new Map([
  ...['gzip', 'x-gzip', 'deflate'].map((name) => decoder(name, zlib.unzip, 1 << 17)),
  inTurn(decoder('br', zlib.brotliDecompress, 1 << 24)),
  decoder('zstd', zlib.zstdDecompress, 1 << 24),
]);

/** For a `Content-Encoding`. A body that is not compressed has none. */
export function findDecoder(header = '') {
  const name = header.toLowerCase();
  const found = DECODERS.get(name);
  if (found || name === '' || name === 'identity') return found;
  throw parseError(`The Content-Encoding is not supported. Use one of ${[...DECODERS.keys()].join(', ')}, or none.`);
}
