import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { about, CommandError, tell } from './failure';

export const STANDARD_INPUT = '-';

/** Drops a byte-order mark, and keeps line endings. */
export function textOf(bytes: Uint8Array) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new CommandError('It is not UTF-8 text. Save it as UTF-8, or convert it with iconv.');
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new CommandError(`It is not a single JSON value: ${(error as Error).message}.`);
  }
}

/** Hands `use` the text of a file or of standard input, and names that source if anything fails. */
export async function withInput<Result>(file: string, use: (text: string) => Promise<Result>) {
  const isStandard = file === STANDARD_INPUT;
  if (isStandard && process.stdin.isTTY) tell('Reading standard input. End it with Ctrl-D.');
  try {
    return await use(textOf(await (isStandard ? buffer(process.stdin) : readFile(file))));
  } catch (error) {
    throw about(isStandard ? 'standard input' : file, error);
  }
}
