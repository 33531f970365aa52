import { isAscii } from 'node:buffer';
import type { Budget } from '../../../budget';
import type { TextSegment, TokenSegment } from '../../tokenizer';
import { Utf8Text } from '../../utf8-text';
import { isSurelyNfc, stepsToNormalize, toNfc } from '../nfc';
import { unspellSpaces } from '../spelling';
import type { BpeTables } from '../tables';
import { META_SPACE } from '../tables/pipeline';
import { AddedTokenFinder } from './added-token-finder';
import { IdWriter } from './id-writer';
import type { OffsetTracer } from './offsets';
import { hasOnlyStableCharacters } from './stable-characters';
import { TEXT_START, type Text, textWriter } from './workspace';

const writeSource = textWriter();
const writeNormalized = textWriter();
const SPACE = 0x20;

/** The stages of encoding, in the Rust library's order, over stretches of one UTF-8 buffer. */
export class Encoder {
  private readonly pipeline: BpeTables['pipeline'];
  private readonly rawTokens: AddedTokenFinder;
  private readonly normalizedTokens: AddedTokenFinder;
  private readonly ids: IdWriter;

  private needsNfc = false;
  private hasMetaSpaces = false;
  private parsesSpecial = true;
  private literal = false;
  private tracer?: OffsetTracer;

  constructor(tables: BpeTables) {
    this.pipeline = tables.pipeline;
    this.rawTokens = new AddedTokenFinder(tables.rawTokens);
    this.normalizedTokens = new AddedTokenFinder(tables.normalizedTokens);
    this.ids = new IdWriter(tables);
  }

  encode(
    segments: readonly TokenSegment[],
    addSpecialTokens: boolean,
    budget: Budget,
    tracer?: OffsetTracer,
  ): Uint32Array {
    const { prefixIds, suffixIds } = this.pipeline;
    this.tracer = tracer;
    this.ids.start(tracer);

    if (addSpecialTokens) for (const id of prefixIds) this.ids.append(id);
    for (const segment of segments) {
      if ('text' in segment) this.encodeText(segment, budget);
      else {
        tracer?.rawToken(tracer.pieceOf(segment.id));
        this.ids.append(segment.id);
      }
    }
    if (addSpecialTokens) for (const id of suffixIds) this.ids.append(id);

    this.tracer = undefined;
    return this.ids.finish();
  }

  learnTokens(first: number, last: number) {
    this.ids.start();
    this.ids.words.learnTokens(first, last);
  }

  private encodeText(segment: TextSegment, budget: Budget) {
    const { parsesSpecial, literal = false } = segment;
    const { nfc, byteLevel } = this.pipeline;
    const sent = segment instanceof Utf8Text ? segment.lend() : segment.text;
    const source = writeSource(sent);
    // The caller has paid for each character, and some take several bytes.
    budget.spend(source.end - TEXT_START - sent.length);
    const isPlain = typeof sent === 'string' ? source.end - TEXT_START === sent.length : isAscii(sent);
    this.needsNfc =
      nfc && !isPlain && !hasOnlyStableCharacters(source.view, TEXT_START, source.end) && !isSurelyNfc(segment.text);
    if (this.needsNfc) budget.spend(stepsToNormalize(segment.text));
    this.hasMetaSpaces = !byteLevel && !isPlain && segment.text.includes(META_SPACE);
    this.parsesSpecial = parsesSpecial;
    this.literal = literal;

    const { rawTokens } = this;
    let at = TEXT_START;
    while (!literal && rawTokens.find(source, at, source.end, parsesSpecial)) {
      this.normalize(source, at, rawTokens.start);
      this.tracer?.rawToken(source.bytes.toString('utf8', rawTokens.start, rawTokens.end));
      this.ids.append(rawTokens.id);
      at = rawTokens.end;
    }
    this.normalize(source, at, source.end);
  }

  private normalize(text: Text, start: number, end: number) {
    if (start === end) return;
    this.tracer?.stretch(text.bytes.toString('utf8', start, end), this.needsNfc ? TEXT_START : start);
    if (this.needsNfc) {
      text = writeNormalized(toNfc(text.bytes.toString('utf8', start, end)));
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
      this.ids.append(normalizedTokens.id);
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

    this.ids.appendWords(text, start, end, textStart);
  }
}
