import { AddedTokenFinder } from './added-token-finder';
import { isSurelyNfc, toNfc } from './nfc';
import { META_SPACE } from './pipeline';
import { unspellSpaces } from './spelling';
import { JunctionSplitter } from './split/junction-splitter';
import { PatternSplitter } from './split/pattern-splitter';
import type { Splitter } from './split/splitter';
import type { BpeTables } from './tables';
import { READ_AHEAD } from './utf8';
import { WordEncoder } from './word-encoder';
import { reusedIntegers, reusedText, TEXT_START, type Text } from './workspace';

const SPACE = 0x20;
const writeSource = reusedText();
const writeNormalized = reusedText();
const idsFor = reusedIntegers();
const cutsFor = [reusedIntegers(), reusedIntegers()];
const NO_IDS = new Int32Array(0);

/** The stages of encoding, in the Rust library's order, over stretches of one UTF-8 buffer. */
export class Encoder {
  private readonly pipeline: BpeTables['pipeline'];
  private readonly rawTokens: AddedTokenFinder;
  private readonly normalizedTokens: AddedTokenFinder;
  private readonly splitters: Splitter[];
  private readonly words: WordEncoder;

  private ids: Int32Array = NO_IDS;
  private count = 0;
  private needsNfc = false;
  private hasMetaSpaces = false;

  constructor(tables: BpeTables) {
    this.pipeline = tables.pipeline;
    this.rawTokens = new AddedTokenFinder(tables.rawTokens);
    this.normalizedTokens = new AddedTokenFinder(tables.normalizedTokens);
    this.splitters = tables.pipeline.byteLevel
      ? tables.automata.map((automaton) => new PatternSplitter(automaton))
      : [new JunctionSplitter(tables.junctions.separable)];
    this.words = new WordEncoder(tables);
  }

  encode(text: string, addSpecialTokens: boolean): Uint32Array {
    const { nfc, byteLevel, prefixIds, suffixIds } = this.pipeline;
    const source = writeSource(text);
    const isAscii = source.end - TEXT_START === text.length;
    this.needsNfc = nfc && !isAscii && !isSurelyNfc(text);
    this.hasMetaSpaces = !byteLevel && !isAscii && text.includes(META_SPACE);
    this.count = 0;
    this.ids = idsFor(source.end + 2 * READ_AHEAD);

    if (addSpecialTokens) for (const id of prefixIds) this.append(id);
    const { rawTokens } = this;
    let at = TEXT_START;
    while (rawTokens.find(source, at, source.end)) {
      this.normalize(source, at, rawTokens.start);
      this.append(rawTokens.id);
      at = rawTokens.end;
    }
    this.normalize(source, at, source.end);
    if (addSpecialTokens) for (const id of suffixIds) this.append(id);

    const ids = new Uint32Array(this.ids.buffer, 0, this.count).slice();
    this.ids = NO_IDS;
    return ids;
  }

  private normalize(text: Text, start: number, end: number) {
    if (start === end) return;
    if (this.needsNfc) {
      text = writeNormalized(toNfc(text.bytes.toString('utf8', start, end)));
      start = TEXT_START;
      end = text.end;
    }
    if (this.hasMetaSpaces) end = unspellSpaces(text.bytes, start, end, text.bytes, start);
    // The byte before a stretch is spare, or belongs to a token that is done with.
    if (this.pipeline.prependsSpace) text.bytes[--start] = SPACE;

    const { normalizedTokens } = this;
    while (normalizedTokens.find(text, start, end)) {
      this.encodeWords(text, start, normalizedTokens.start);
      this.append(normalizedTokens.id);
      start = normalizedTokens.end;
    }
    this.encodeWords(text, start, end);
  }

  private encodeWords(text: Text, start: number, end: number) {
    if (start === end) return;
    const { bytes } = text;
    const { ensuresSpace } = this.pipeline;
    const wantsSpace = ensuresSpace === 'always' || (ensuresSpace === 'first' && start === TEXT_START);
    if (wantsSpace && bytes[start] !== SPACE) bytes[--start] = SPACE;

    const { splitters } = this;
    let cuts = cutsFor[0](end - start + 2);
    cuts[0] = start;
    let cutCount = splitters[0].split(text, start, end, cuts, 1);
    for (let stage = 1; stage < splitters.length; stage++) {
      const finer = cutsFor[stage % 2](end - start + 2);
      finer[0] = start;
      let finerCount = 1;
      for (let at = 1; at < cutCount; at++)
        finerCount = splitters[stage].split(text, cuts[at - 1], cuts[at], finer, finerCount);
      cuts = finer;
      cutCount = finerCount;
    }
    this.reserve(end - start);
    this.count = this.words.encode(text, cuts, cutCount - 1, this.ids, this.count);
  }

  private append(id: number) {
    this.reserve(1);
    this.ids[this.count++] = id;
  }

  /** Normalizing can lengthen a text, so the first guess may fall short. */
  private reserve(more: number) {
    const needed = this.count + more + READ_AHEAD;
    if (needed <= this.ids.length) return;
    const larger = new Int32Array(needed * 2);
    larger.set(this.ids.subarray(0, this.count));
    this.ids = larger;
  }
}
