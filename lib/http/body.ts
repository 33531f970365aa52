import type { Transform } from 'node:stream';
import { MIMEType } from 'node:util';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Request } from 'express';
import { type JsonBody, jsonBodyOf, parseError } from '../api/json-body';
import { TokenizeError } from '../errors';
import type { Claim } from './capacity';
import { peekBody } from './peek';

const DECOMPRESSORS = new Map<string, (options: { chunkSize: number }) => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** The body, left in the stream for whoever comes next. */
export async function readBody(req: Request, claim: Claim): Promise<JsonBody> {
  const charset = charsetOf(req.headers['content-type']);
  if (req.readableEnded) {
    const body = bodyFromHost(req.body, charset);
    claim.growTo(body.bytes.length);
    return body;
  }
  claim.check(Number(req.headers['content-length'] ?? 0));
  const chunks = await peekBody(req, (size) => claim.growTo(size));
  const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
  const encoding = req.headers['content-encoding']?.toLowerCase() || 'identity';
  return { bytes: encoding === 'identity' ? bytes : await decompress(bytes, encoding, claim), charset };
}

function charsetOf(contentType = '') {
  if (contentType === 'application/json') return 'utf-8';
  if (!/^application\/([\w.-]+\+)?json\s*(;|$)/i.test(contentType))
    throw parseError('The request must be JSON. Send it with the header Content-Type: application/json.');
  return new MIMEType(contentType).params.get('charset')?.toLowerCase().slice(0, 40) || 'utf-8';
}

/** What the host's own `express.json()`, `raw()` or `text()` has left. */
function bodyFromHost(body: unknown, charset: string): JsonBody {
  if (Buffer.isBuffer(body)) return { bytes: body, charset };
  if (typeof body === 'string') return { bytes: Buffer.from(body), charset: 'utf-8' };
  if (body === undefined) throw parseError('The request body is empty, or earlier middleware has consumed it.');
  return jsonBodyOf(body);
}

async function decompress(bytes: Buffer, encoding: string, claim: Claim) {
  const stream = DECOMPRESSORS.get(encoding)?.({ chunkSize: 1 << 16 });
  if (!stream) throw parseError('The Content-Encoding is not supported. Use gzip, deflate, br or none.');
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream.end(bytes)) {
      size += chunk.length;
      claim.growTo(size);
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof TokenizeError ? error : parseError(`The request body is not valid ${encoding} data.`);
  }
  return Buffer.concat(chunks);
}
