import type { Budget } from '../../budget';
import { BadPicture } from '../bad-picture';

export const CUT_SHORT = 'is cut short';
const NOT_BASE64 = 'is not plain base64, with padding and without line breaks';

/** Bytes that are decoded at least, so that a walk over small fields does not decode for each. */
const WINDOW = 96;

/** A file in base64, of which only the bytes that are read are decoded. */
export class Base64File {
  readonly length: number;
  private window = Buffer.alloc(0);
  private windowStart = 0;

  constructor(
    private readonly text: string,
    private readonly budget: Budget,
  ) {
    if (text.length % 4 !== 0) throw new BadPicture(NOT_BASE64);
    this.length = Buffer.byteLength(text, 'base64');
  }

  bytes(start: number, count: number): Buffer {
    const at = this.seek(start, count);
    return this.window.subarray(at, at + count);
  }

  byte(start: number): number {
    const at = this.seek(start, 1);
    return this.window[at];
  }

  latin1(start: number, count: number): string {
    const at = this.seek(start, count);
    return this.window.toString('latin1', at, at + count);
  }

  /** Moves the window over these bytes, and returns where they begin in it. */
  private seek(start: number, count: number): number {
    if (start + count > this.length) throw new BadPicture(CUT_SHORT);
    this.budget.spend(2 + (count >> 3));
    if (start < this.windowStart || start + count > this.windowStart + this.window.length) {
      const first = Math.floor(start / 3);
      const text = this.text.slice(4 * first, 4 * Math.ceil((start + Math.max(count, WINDOW)) / 3));
      this.window = Buffer.from(text, 'base64');
      this.windowStart = 3 * first;
      // Node skips what is not base64, which would shift every later byte.
      if (this.window.length !== Buffer.byteLength(text, 'base64')) throw new BadPicture(NOT_BASE64);
    }
    return start - this.windowStart;
  }
}
