import type { BpeTables } from '../tables';
import { type Bytes, isContinuation, READ_AHEAD } from '../utf8';
import { JunctionSplitter } from './junction-splitter';
import type { OffsetTracer } from './offsets';
import { PatternSplitter } from './pattern-splitter';
import { pinned } from './pinned';
import type { Splitter } from './splitter';
import { WordEncoder } from './word-encoder';
import { KEPT_LENGTH, pinWindow, spareIntegers } from './workspace';

const hot = pinned;
/** Bytes of text at a time. With their cuts and ids they stay in the second-level cache. */
const WINDOW = 1 << 15;
/** Up to here a loop copies faster than a native call starts. Gemma's added tokens cut code into such stretches. */
const SHORT = 256;

/**
 * Splits normalized text into words, and collects their ids.
 *
 * Text of any length passes through the same pinned arrays, a window at a time, and ids move out of them when they fill
 * up. Only a single word of over half a megabyte needs other arrays.
 */
export class IdWriter {
  private readonly splitters: Splitter[];
  readonly words: WordEncoder;
  private tracer?: OffsetTracer;
  /** The ids so far: those that have moved out, and then `count` in the pinned array. */
  private earlier: Uint32Array[] = [];
  private count = 0;

  constructor(tables: BpeTables) {
    this.splitters = tables.pipeline.byteLevel
      ? tables.automata.map((automaton) => new PatternSplitter(automaton))
      : [new JunctionSplitter()];
    this.words = new WordEncoder(tables);
  }

  start(tracer?: OffsetTracer) {
    this.tracer = tracer;
    this.earlier = [];
    this.count = 0;
    pinWindow(0);
    this.words.pinTables();
  }

  append(id: number) {
    this.reserve(1);
    hot.ids[this.count++] = id;
  }

  /** `textStart` is where the text begins but for a space that was put before it. */
  appendWords(text: Bytes, start: number, end: number, textStart: number) {
    for (let size = WINDOW; start < end;) {
      let stop = Math.min(end, start + size);
      while (stop < end && isContinuation(text.bytes[stop])) stop--;
      // A window has at most one id for each byte.
      this.reserve(stop - start);
      if (stop - start <= SHORT) copyShort(text.view, start, stop);
      else text.bytes.copy(pinWindow(stop - start), 0, start, stop);
      const words = this.split(stop - start, stop === end);
      const from = this.count;
      this.count = this.words.encode(words, from);
      this.tracer?.words(textStart, start, from, this.count);
      start += hot.cuts[words];
      size = words === 0 ? 4 * size : WINDOW;
      if (hot.ids.length > KEPT_LENGTH) {
        this.moveOut();
        pinWindow(0);
      }
    }
  }

  finish() {
    this.moveOut();
    const { earlier } = this;
    this.earlier = [];
    this.tracer = undefined;
    if (earlier.length === 1) return earlier[0];
    const ids = new Uint32Array(earlier.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const part of earlier) {
      ids.set(part, at);
      at += part.length;
    }
    return ids;
  }

  /** Returns the count of words. Unless the text ends here, it leaves out those that what follows could change. */
  private split(length: number, isLast: boolean) {
    const { splitters } = this;
    hot.cuts[0] = 0;
    let cutCount = splitters[0].split(0, length, 1);
    if (!isLast) cutCount = splitters[0].settled;
    for (let stage = 1; stage < splitters.length; stage++) cutCount = refine(splitters[stage], cutCount);
    return cutCount - 1;
  }

  private reserve(more: number) {
    if (this.count + more + READ_AHEAD > hot.ids.length) this.moveOut();
  }

  private moveOut() {
    this.earlier.push(new Uint32Array(hot.ids.buffer, 0, this.count).slice());
    this.count = 0;
  }
}

function copyShort(text: DataView, start: number, end: number) {
  const { view } = hot;
  for (let at = start | 0; at < end; at = (at + 4) | 0) view.setInt32((at - start) | 0, text.getInt32(at, true), true);
}

/** Splits each word again, and returns the new count of cuts. */
function refine(splitter: Splitter, count: number) {
  const coarse = spareIntegers(count);
  for (let at = 0; at < count; at++) coarse[at] = hot.cuts[at];
  let finer = 1;
  for (let at = 1; at < count; at++) finer = splitter.split(coarse[at - 1], coarse[at], finer);
  return finer;
}
