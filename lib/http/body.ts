import type { Request } from 'express';
import { Chunks } from '../api/body/chunks';
import { type JsonBody, jsonBodyIn, jsonBodyOf, parseError } from '../api/json-body';
import { TokenizeError } from '../errors';
import { SMALL_BYTES, spendOfTurn, waitForTurn } from '../threads/turns';
import type { Claim } from './claim';
import { type Decoder, findDecoder } from './decoders';
import { Peek } from './peek';

/** Its parameters do not matter: like vLLM, we ignore a `charset`. */
const JSON_TYPE = /^application\/([\w.-]+\+)?json\s*(;|$)/i;
/** Copying into memory that has never been touched. */
const BYTES_PER_STEP = 16;
const FRAMING_HEADERS = ['content-length', 'content-encoding', 'transfer-encoding'];

/** A request's body, which stays in its stream for whoever comes next. */
export class RequestBody {
  private peek?: Peek;
  private paidBytes = 0;
  private readonly limit: number;

  constructor(
    private readonly req: Request,
    private readonly claim: Claim,
  ) {
    this.limit = claim.capacity.limits.bodyBytes;
  }

  async read(): Promise<JsonBody> {
    const { req, claim } = this;
    if (!JSON_TYPE.test(req.headers['content-type'] ?? ''))
      throw parseError('The request must be JSON. Send it with the header Content-Type: application/json.');
    if (req.readableEnded) {
      const body = bodyFromHost(req.body);
      await claim.holdBody(this.checked(body.bytes.length));
      return body;
    }
    const promised = this.checked(Number(req.headers['content-length']) || 0);
    const decoder = findDecoder(req.headers['content-encoding']);
    this.peek = new Peek(req);
    const sent = await this.peek.read(claim, (arrived) => {
      const size = this.checked(arrived) <= promised ? promised : this.ceilingOf(arrived);
      const room = claim.holdBody(size, arrived, decoder ? size + decoder.windowBytes + this.ceilingOf(size) : size);
      return room ?? (arrived > SMALL_BYTES ? this.takeTurn(arrived, promised) : undefined);
    });
    if (!decoder) return sent instanceof Chunks ? jsonBodyIn(sent) : { bytes: sent };
    const bytes = sent instanceof Chunks ? sent.own() : sent;
    return { bytes: await this.decode(bytes, decoder, this.ceilingOf(bytes.length)) };
  }

  /** Gives whoever comes next this JSON, uncompressed, in place of the body that was read. */
  replace(json: Uint8Array) {
    const { req, peek } = this;
    const bytes = Buffer.from(json.buffer, json.byteOffset, json.byteLength);
    peek?.replace(bytes);
    if (Buffer.isBuffer(req.body)) req.body = bytes;
    else if (typeof req.body === 'string') req.body = bytes.toString();
    else if (!peek) req.body = JSON.parse(bytes.toString());

    const { headers, rawHeaders } = req;
    for (const name of FRAMING_HEADERS) delete headers[name];
    for (let at = rawHeaders.length - 2; at >= 0; at -= 2)
      if (FRAMING_HEADERS.includes(rawHeaders[at].toLowerCase())) rawHeaders.splice(at, 2);
    headers['content-length'] = String(bytes.length);
    rawHeaders.push('content-length', headers['content-length']);
  }

  handBack() {
    this.peek?.handBack();
  }

  /** Many large uploads would stall the host with mere copying: of each chunk, and at the end of the whole. */
  private takeTurn(arrived: number, promised: number) {
    const wait = waitForTurn();
    if (wait) return wait;
    spendOfTurn((arrived === promised ? arrived : arrived - this.paidBytes) / BYTES_PER_STEP);
    this.paidBytes = arrived;
    return undefined;
  }

  /** A body is taken for small until it proves large, so that small ones need not wait behind large ones. */
  private ceilingOf(size: number) {
    return size > SMALL_BYTES ? this.limit : Math.min(SMALL_BYTES, this.limit);
  }

  private async decode(bytes: Buffer, decoder: Decoder, ceiling: number): Promise<Buffer> {
    await this.claim.holdBody(ceiling, bytes.length + decoder.windowBytes + ceiling);
    const decoded = await decoder.decode(bytes, ceiling);
    await this.claim.holdBody(ceiling, bytes.length + (decoded?.length ?? 0));
    return decoded ?? this.decode(bytes, decoder, this.ceilingOf(this.checked(ceiling + 1)));
  }

  private checked(size: number) {
    if (size <= this.limit) return size;
    const message = `The request body is over the limit of ${this.limit} bytes (limits.bodyBytes). Send less at once.`;
    throw new TokenizeError('request_too_large', message);
  }
}

/** What the host's own `express.json()`, `raw()` or `text()` has left. */
function bodyFromHost(body: unknown): JsonBody {
  if (Buffer.isBuffer(body)) return { bytes: body };
  if (typeof body === 'string') return { bytes: Buffer.from(body) };
  if (body === undefined) throw parseError('The request body is empty, or earlier middleware has consumed it.');
  return jsonBodyOf(body);
}
