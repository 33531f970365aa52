import type { Budget } from '../../../budget';
import type { TextSegment, TokenSegment } from '../../tokenizer';
import { isSurelyNfc, toNfc } from '../nfc';
import { unspellSpaces } from '../spelling';
import type { BpeTables } from '../tables';
import { META_SPACE } from '../tables/pipeline';
import { READ_AHEAD, viewOf } from '../utf8';
import { AddedTokenFinder } from './added-token-finder';
import { JunctionSplitter } from './junction-splitter';
import type { OffsetTracer } from './offsets';
import { PatternSplitter } from './pattern-splitter';
import { pinned } from './pinned';
import type { Splitter } from './splitter';
import { WordEncoder } from './word-encoder';
import { pinIds, pinText, spareIntegers, TEXT_START, type Text, unpinOversized } from './workspace';

const hot = pinned;
const SPACE = 0x20;

/** The stages of encoding, in the Rust library's order, over stretches of one UTF-8 buffer. */
export class Encoder {
  private readonly pipeline: BpeTables['pipeline'];
  private readonly rawTokens: AddedTokenFinder;
  private readonly normalizedTokens: AddedTokenFinder;
  private readonly splitters: Splitter[];
  private readonly words: WordEncoder;

  private count = 0;
  private needsNfc = false;
  private hasMetaSpaces = false;
  private parsesSpecial = true;
  private literal = false;
  private tracer?: OffsetTracer;

  constructor(tables: BpeTables) {
    this.pipeline = tables.pipeline;
    this.rawTokens = new AddedTokenFinder(tables.rawTokens);
    this.normalizedTokens = new AddedTokenFinder(tables.normalizedTokens);
    this.splitters = tables.pipeline.byteLevel
      ? tables.automata.map((automaton) => new PatternSplitter(automaton))
      : [new JunctionSplitter()];
    this.words = new WordEncoder(tables);
  }

  encode(
    segments: readonly TokenSegment[],
    addSpecialTokens: boolean,
    budget: Budget,
    tracer?: OffsetTracer,
  ): Uint32Array {
    const { prefixIds, suffixIds } = this.pipeline;
    this.count = 0;
    this.tracer = tracer;
    pinIds(0);
    this.words.pinTables();

    if (addSpecialTokens) for (const id of prefixIds) this.append(id);
    for (const segment of segments) {
      if ('text' in segment) this.encodeText(segment, budget);
      else {
        tracer?.rawToken(tracer.pieceOf(segment.id));
        this.append(segment.id);
      }
    }
    if (addSpecialTokens) for (const id of suffixIds) this.append(id);

    const ids = new Uint32Array(hot.ids.buffer, 0, this.count).slice();
    this.tracer = undefined;
    unpinOversized();
    return ids;
  }

  private encodeText({ text, parsesSpecial, literal = false }: TextSegment, budget: Budget) {
    const { nfc, byteLevel } = this.pipeline;
    let source = pinText(text);
    // The caller has paid for each character, and some take several bytes.
    budget.spend(source.end - TEXT_START - text.length);
    const isAscii = source.end - TEXT_START === text.length;
    this.needsNfc = nfc && !isAscii && !isSurelyNfc(text);
    this.hasMetaSpaces = !byteLevel && !isAscii && text.includes(META_SPACE);
    this.parsesSpecial = parsesSpecial;
    this.literal = literal;
    // The pinned buffer will take each normalized stretch.
    if (this.needsNfc)
      source = { ...viewOf(Buffer.from(source.bytes.subarray(0, source.end + READ_AHEAD))), end: source.end };

    const { rawTokens } = this;
    let at = TEXT_START;
    while (!literal && rawTokens.find(source, at, source.end, parsesSpecial)) {
      this.normalize(source, at, rawTokens.start);
      this.tracer?.rawToken(source.bytes.toString('utf8', rawTokens.start, rawTokens.end));
      this.append(rawTokens.id);
      at = rawTokens.end;
    }
    this.normalize(source, at, source.end);
  }

  private normalize(text: Text, start: number, end: number) {
    if (start === end) return;
    this.tracer?.stretch(text.bytes.toString('utf8', start, end), this.needsNfc ? TEXT_START : start);
    if (this.needsNfc) {
      text = pinText(toNfc(text.bytes.toString('utf8', start, end)));
      start = TEXT_START;
      end = text.end;
    }
    if (this.hasMetaSpaces) end = unspellSpaces(text.bytes, start, end, text.bytes, start);
    // The byte before a stretch is spare, or belongs to a token that is done with.
    if (this.pipeline.prependsSpace) text.bytes[--start] = SPACE;

    const { normalizedTokens } = this;
    while (!this.literal && normalizedTokens.find(text, start, end, this.parsesSpecial)) {
      this.encodeWords(text, start, normalizedTokens.start);
      this.tracer?.normalizedToken(text.bytes, normalizedTokens.start, normalizedTokens.end);
      this.append(normalizedTokens.id);
      start = normalizedTokens.end;
    }
    this.encodeWords(text, start, end);
  }

  private encodeWords(text: Text, start: number, end: number) {
    if (start === end) return;
    const { bytes } = text;
    const textStart = start;
    const { ensuresSpace } = this.pipeline;
    const wantsSpace = ensuresSpace === 'always' || (ensuresSpace === 'first' && start === TEXT_START);
    if (wantsSpace && bytes[start] !== SPACE) bytes[--start] = SPACE;

    const { splitters } = this;
    hot.cuts[0] = start;
    let cutCount = splitters[0].split(start, end, 1);
    for (let stage = 1; stage < splitters.length; stage++) cutCount = refine(splitters[stage], cutCount);
    this.reserve(end - start);
    const from = this.count;
    this.count = this.words.encode(cutCount - 1, from);
    this.tracer?.words(textStart, from, this.count);
  }

  private append(id: number) {
    this.reserve(1);
    hot.ids[this.count++] = id;
  }

  /** A stretch has at most one id for each byte. */
  private reserve(more: number) {
    const { ids } = hot;
    const needed = this.count + more + READ_AHEAD;
    if (needed <= ids.length) return;
    pinIds(needed * 2);
    hot.ids.set(ids.subarray(0, this.count));
  }
}

/** Splits each word again, and returns the new count of cuts. */
function refine(splitter: Splitter, count: number) {
  const coarse = spareIntegers(count);
  for (let at = 0; at < count; at++) coarse[at] = hot.cuts[at];
  let finer = 1;
  for (let at = 1; at < count; at++) finer = splitter.split(coarse[at - 1], coarse[at], finer);
  return finer;
}
