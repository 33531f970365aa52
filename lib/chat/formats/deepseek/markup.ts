// What all versions write alike. The names and sentences are the ones that the models were trained on.

import { type Data, type DataDict, isDataDict, toMap } from '../../../python/data';
import { fail } from '../../../python/errors';
import { dumps, UNICODE_STYLE } from '../../../python/json-dumps';
import { concat } from '../../../python/strings';
import type { TextSegment } from '../../../tokenizer';

export const BEGIN = '<｜begin▁of▁sentence｜>';
export const END = '<｜end▁of▁sentence｜>';
export const USER = '<｜User｜>';
export const ASSISTANT = '<｜Assistant｜>';
export const END_THINKING = '</think>';

/** What comes before an answer: its thinking opens, or is closed at once. */
export const cue = (thinks: boolean) => (thinks ? '<think>' : END_THINKING);

export const toJson = (value: Data) => dumps(value, UNICODE_STYLE);

/** Unlike `join`, it copies no text, and stops at the limit on a prompt's length. */
export const joined = (texts: string[], separator: string) =>
  texts.reduce((all, text, index) => concat(all, index > 0 ? separator + text : text), '');

/** A message's text is best left a part of its own: then a later turn finds it again without copying or reading it. */
export const promptOf = (parts: string[]): TextSegment => ({
  text: joined(parts, ''),
  parsesSpecial: true,
  parts: parts.filter(Boolean),
});

export interface Call {
  name: string;
  arguments: DataDict;
}

/** What a client wrote, as it goes in the prompt. */
export type Quote = (text: string) => string;
export const verbatim: Quote = (text) => text;

/** DSML, DeepSeek's markup for calls, whose elements have other names in each version. */
export class Dsml {
  constructor(private readonly names: Record<'calls' | 'invoke' | 'parameter', string>) {}

  get opening() {
    return `<｜DSML｜${this.names.calls}>`;
  }

  block(invocations: string[]) {
    return `${this.opening}\n${joined(invocations, '\n')}\n</｜DSML｜${this.names.calls}>`;
  }

  /** What follows the text of an assistant's message. */
  calls(calls: Call[], quote = verbatim) {
    const write = ([key, value]: [string, Data]) =>
      this.parameter(
        quote(key),
        `${typeof value === 'string'}`,
        quote(typeof value === 'string' ? value : toJson(value)),
      );
    const invocations = calls.map((call) => this.invocation(quote(call.name), [...toMap(call.arguments)].map(write)));
    return calls.length > 0 ? `\n\n${this.block(invocations)}` : '';
  }

  /** The sample that the model is shown. */
  example(name: string) {
    const parameter = this.parameter('$PARAMETER_NAME', 'true|false', '$PARAMETER_VALUE');
    return this.block([this.invocation(name, [parameter, '...']), this.invocation(`${name}2`, ['...'])]);
  }

  private invocation(name: string, parameters: string[]) {
    const { invoke } = this.names;
    return `<｜DSML｜${invoke} name="${name}">\n${joined(parameters, '\n')}\n</｜DSML｜${invoke}>`;
  }

  private parameter(key: string, isString: string, value: string) {
    const { parameter } = this.names;
    return `<｜DSML｜${parameter} name="${key}" string="${isString}">${value}</｜DSML｜${parameter}>`;
  }
}

export function signatureOf(tool: Data): DataDict {
  const signature = isDataDict(tool) && toMap(tool).get('function');
  return isDataDict(signature) ? signature : fail('a tool has no function');
}

/** One tool on each line. */
export const schemas = (tools: readonly Data[]) => joined(tools.map(signatureOf).map(toJson), '\n');
