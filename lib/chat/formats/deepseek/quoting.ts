import { randomUUID } from 'node:crypto';
import { charge, chargeScan } from '../../../python/meter';
import { substitute } from '../../../python/strings';
import { anyOf } from '../../../tokenizer/any-of';
import type { Segment } from '../../format';
import { promptOf, type Quote } from './markup';

/** An assistant points into pictures with these, so they stay tokens in its messages. */
const POINTING = /^<｜\/?(ref|box|point|polygon)｜>$/;

/** Goes before a token that a client spelled, until the prompt is cut. No client can know it. */
const MARK = `\0${randomUUID().slice(-12)}`;

/** In V4.1, an added token that a client spells is ordinary text. */
export class Quoting {
  private readonly pattern: RegExp;

  constructor(private readonly ids: ReadonlyMap<string, number>) {
    const longestFirst = [...ids.keys()].sort((a, b) => b.length - a.length);
    this.pattern = new RegExp(anyOf(longestFirst) || '[]', 'g');
  }

  /** Calls `write` with the ways to quote a client's text and an assistant's, and cuts the prompt that it returns. */
  segmentsOf(write: (quote: Quote, quoteAssistant: Quote) => string[]): Segment[] {
    let hasMarks = false;
    const mark = (token: string) => {
      hasMarks = true;
      return MARK + token;
    };
    const parts = write(
      (text) => substitute(text, this.pattern, ([token]) => mark(token)),
      (text) => substitute(text, this.pattern, ([token]) => (POINTING.test(token) ? token : mark(token))),
    );
    const prompt = promptOf(parts);
    return hasMarks ? this.cut(prompt.text) : [prompt];
  }

  private cut(prompt: string): Segment[] {
    chargeScan(prompt);
    const segments: Segment[] = [];
    let start = 0;
    const textUpTo = (end: number) =>
      segments.push({ text: prompt.slice(start, end).replaceAll(MARK, ''), parsesSpecial: false, literal: true });
    for (const { 0: token, index } of prompt.matchAll(this.pattern)) {
      charge(10);
      if (prompt.endsWith(MARK, index)) continue;
      textUpTo(index);
      segments.push({ id: this.ids.get(token) as number });
      start = index + token.length;
    }
    textUpTo(prompt.length);
    return segments;
  }
}
