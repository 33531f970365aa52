import type { Strings } from '../spec';
import { requires } from '../unsupported';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Reads JSON from bytes without making objects or strings. Anything unexpected is `Unsupported`. */
export class JsonCursor {
  at = 0;

  constructor(private readonly file: Buffer) {}

  /** The next byte that is not white space. */
  peek() {
    const { file } = this;
    let { at } = this;
    while (at < file.length && file[at] <= 0x20) at++;
    this.at = at;
    return file[at];
  }

  take(character: string) {
    const isNext = this.peek() === character.charCodeAt(0);
    if (isNext) this.at++;
    return isNext;
  }

  expect(character: string) {
    requires(this.take(character), 'valid JSON');
  }

  /** Calls `read` for each member of an object or array. */
  each(brackets: '{}' | '[]', read: () => void) {
    this.expect(brackets[0]);
    if (this.take(brackets[1])) return;
    do read();
    while (this.take(','));
    this.expect(brackets[1]);
  }

  wholeNumber() {
    const { file } = this;
    const isDigit = (byte: number) => byte >= 0x30 && byte <= 0x39;
    requires(isDigit(this.peek()), 'a whole number');
    let value = 0;
    while (isDigit(file[this.at])) value = 10 * value + file[this.at++] - 0x30;
    return value;
  }

  appendString({ bytes, offsets }: Strings) {
    const { file } = this;
    this.expect('"');
    const start = offsets[offsets.length - 1];
    let { at } = this;
    let end = start;
    while (at < file.length && file[at] !== QUOTE && file[at] !== BACKSLASH) bytes[end++] = file[at++];
    if (file[at] === QUOTE) this.at = at + 1;
    else {
      this.at--;
      end = start + bytes.write(this.string(), start);
    }
    offsets.push(end);
  }

  string(): string {
    requires(this.peek() === QUOTE, 'a string');
    const start = this.at;
    this.skipValue();
    return JSON.parse(this.file.toString('utf8', start, this.at));
  }

  /** Does not check what it skips. */
  skipValue() {
    const { file } = this;
    let { at } = this;
    for (let depth = 0; at < file.length; at++) {
      const byte = file[at];
      if (byte === QUOTE) {
        for (at++; at < file.length && file[at] !== QUOTE; at++) if (file[at] === BACKSLASH) at++;
        if (depth > 0) continue;
        at++;
        break;
      }
      if (byte === 0x5b || byte === 0x7b) depth++;
      else if ((byte === 0x5d || byte === 0x7d) && depth-- === 0) break;
      else if (byte === 0x2c && depth === 0) break;
    }
    this.at = at;
  }
}
