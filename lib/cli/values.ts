import { existsSync, readFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { type Limits, resolveLimits } from '../limits';
import { TOKENIZER_MODE } from '../models/tokenizer-mode';
import { isRecord } from '../options';
import { parseJson, textOf } from './input';

/** Has Commander report what a parser throws as a wrong value of that flag. */
const parser =
  <Value>(parse: (text: string, previous?: Value) => Value) =>
  (text: string, previous?: Value) => {
    try {
      return parse(text, previous);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };

export const integer = (least: number, most: number) =>
  parser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new Error(`Give a whole number from ${least} to ${most}.`);
  });

/** An unset shell variable must not open the server to everyone. */
export const nonEmpty = parser((text) => {
  if (text === '') throw new Error('It is empty.');
  return text;
});

export const nonEmptyList = (text: string, previous: string[] = []) => [...previous, nonEmpty(text)];

const UNITS: Record<string, number> = { '': 1, k: 1e3, m: 1e6, K: 2 ** 10, M: 2 ** 20 };

/** As vLLM reads `--max-model-len`. */
export const size = parser((text) => {
  const [, digits, unit] = /^(\d+)([kmKM]?)$/.exec(text) ?? [];
  const value = Number(digits) * UNITS[unit];
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw new Error('Give a positive whole number, such as 8192, 8K (8192) or 8k (8000).');
});

export const limit = parser<Partial<Limits>>((text, previous) => {
  const [name, value = ''] = text.split('=');
  return resolveLimits({ ...previous, [name]: size(value) });
});

export const jsonObject = parser((text) => {
  const value = parseJson(text);
  if (isRecord(value)) return value;
  throw new Error('Give a JSON object.');
});

export const tokenizerMode = parser((text) => {
  if (TOKENIZER_MODE.accepts(text)) return text;
  throw new Error(`It must be ${TOKENIZER_MODE.expected}.`);
});

/** As in vLLM, text without a brace or a line break can only be the name of a file. */
export const template = parser((text) => {
  if (/[{}\n]/.test(text) && !existsSync(text)) return text;
  return nonEmpty(textOf(readFileSync(text)));
});
