const scratch = Buffer.allocUnsafeSlow(1024 * 1024);
/** Each chunk costs memory and time of its own, so a trickle of them is better joined for good. */
const MOST_CHUNKS = 128;

/** Counts the bodies that have been in `scratch`. */
let uses = 0;

/**
 * A body in the chunks that it came in. V8 counts buffers as old memory, and with a joined copy of each body it at times
 * ran nothing but full collections, which doubled the cost of an agent's turn. So bodies take turns in one buffer.
 */
export class Chunks {
  private use = -1;
  private copy?: Buffer;

  constructor(
    private readonly chunks: readonly Buffer[],
    readonly size: number,
  ) {}

  static canHold(chunks: readonly Buffer[], size: number) {
    return chunks.length > 1 && chunks.length <= MOST_CHUNKS && size <= scratch.length;
  }

  /** The bytes, until another body's are lent. They are always in the same place, so a new call restores older views. */
  lend() {
    if (this.use !== uses) {
      this.use = ++uses;
      let at = 0;
      for (const chunk of this.chunks) at += chunk.copy(scratch, at);
    }
    return scratch.subarray(0, this.size);
  }

  /** The bytes, to keep. */
  own() {
    this.copy ??= Buffer.concat(this.chunks, this.size);
    return this.copy;
  }
}
