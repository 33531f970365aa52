import { isAscii, isUtf8 } from 'node:buffer';
import type { IdRuns } from '../engine/runs';
import { asStrings, type Insert } from './as-strings';
import { BYTES_AT_ONCE, escaped } from './escapes';
import { digitsOf, IDS_AT_ONCE } from './id-digits';

/** Long values are written this many items at a time, which bounds the memory held beside the reply. */
const BLOCK = 512;

/**
 * A reply that fits is written here, and leaves as strings. V8 counts buffers as old memory, and with one for each
 * reply it ran nothing but full collections once replies neared 1 MB, which made them cost two fifths more.
 */
const shared = Buffer.allocUnsafeSlow(1024 * 1024);

/** Bytes, or strings of ASCII that follow each other. */
export type WrittenJson = Uint8Array | string[];

export const sizeOf = (json: WrittenJson) =>
  Array.isArray(json) ? json.reduce((size, { length }) => size + length, 0) : json.length;

/** Writes a JSON reply straight into bytes, from start to finish with no `await`. For ids that beats `JSON.stringify`. */
export class JsonWriter {
  private bytes: Buffer;
  private length = 0;
  /** Ids that an earlier reply has written. They are not copied into `bytes`. */
  private readonly inserts: Insert[] = [];

  constructor(expectedSize: number) {
    this.bytes = expectedSize <= shared.length ? shared : Buffer.allocUnsafe(expectedSize);
  }

  text(json: string) {
    this.reserve(json.length > 1000 ? Buffer.byteLength(json) : 3 * json.length);
    this.length += this.bytes.write(json, this.length);
  }

  value(value: unknown) {
    this.text(JSON.stringify(value));
  }

  list<T>(items: readonly T[], write: (item: T) => void) {
    this.text('[');
    for (const item of items) {
      write(item);
      this.text(',');
    }
    this.closeList(items.length);
  }

  ids(ids: IdRuns) {
    this.text('[');
    // Its comma has to be in `bytes`, to be taken back.
    const last = ids.runs.findLast((run) => run.ids.length > 0);
    for (const run of ids.runs) {
      const place = this.length;
      if (!run.written) this.digits(run.ids);
      else if (this.bytes === shared && run !== last) this.inserts.push({ place, text: run.written });
      else this.ascii(run.written);
      if (run.written === null) run.written = this.bytes.toString('latin1', place, this.length);
    }
    this.closeList(ids.length);
  }

  private ascii(text: string) {
    this.reserve(text.length);
    this.length += this.bytes.write(text, this.length, 'latin1');
  }

  private append(bytes: Uint8Array) {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Each id with a comma after it. */
  private digits(ids: Uint32Array) {
    for (let start = 0; start < ids.length; start += IDS_AT_ONCE)
      this.append(digitsOf(ids.subarray(start, start + IDS_AT_ONCE)));
  }

  /** A list of lists of two numbers. */
  pairs(numbers: Uint32Array) {
    this.text('[');
    for (let start = 0; start < numbers.length; start += BLOCK) {
      let block = '';
      for (let at = start; at < Math.min(numbers.length, start + BLOCK); at += 2)
        block += `[${numbers[at]},${numbers[at + 1]}],`;
      this.text(block);
    }
    this.closeList(numbers.length);
  }

  /** A list of strings, each serialized once however often it occurs. */
  strings(ids: Uint32Array, stringOf: (id: number) => string | undefined) {
    this.text('[');
    const earlier = new Map<number, number>();
    const starts = [];
    for (let index = 0; index < ids.length; index++) {
      const known = earlier.get(ids[index]);
      if (known === undefined) {
        earlier.set(ids[index], starts.length);
        starts.push(this.length);
        this.text(`${JSON.stringify(stringOf(ids[index]) ?? null)},`);
        starts.push(this.length);
      } else this.repeat(starts[known], starts[known + 1]);
    }
    this.closeList(ids.length);
  }

  /** A string, from its bytes. Making it a JavaScript string and serializing that takes four times as long. */
  utf8(text: Buffer) {
    const source = isUtf8(text) ? text : Buffer.from(text.toString());
    this.text('"');
    for (let start = 0; start < source.length; start += BYTES_AT_ONCE)
      this.append(escaped(source.subarray(start, start + BYTES_AT_ONCE)));
    this.text('"');
  }

  finish(): WrittenJson {
    const json = this.bytes.subarray(0, this.length);
    const isShared = this.bytes === shared;
    if (isShared && isAscii(json)) return asStrings(json, this.inserts);
    if (this.inserts.length > 0) return Buffer.from(asStrings(json, this.inserts).join(''), 'latin1');
    return isShared ? Buffer.from(json) : json;
  }

  private repeat(start: number, end: number) {
    this.reserve(end - start);
    const { bytes } = this;
    let at = this.length;
    while (start < end) bytes[at++] = bytes[start++];
    this.length = at;
  }

  /** Takes back the comma after the last item. */
  private closeList(items: number) {
    if (items > 0) this.length--;
    this.text(']');
  }

  private reserve(more: number) {
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(Math.max(this.length + more + 256, 2 * this.length));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}
