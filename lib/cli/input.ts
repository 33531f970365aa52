import { constants } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { findJsonFault } from '../json-text';
import { about, CommandError, tell } from './failure';

export const STANDARD_INPUT = '-';
/** A text is held as one string. */
export const LONGEST_TEXT = constants.MAX_STRING_LENGTH;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const nameOf = (file: string) => (file === STANDARD_INPUT ? 'standard input' : file);

export const tooLong = () =>
  new CommandError(
    `It is too large: one text can have at most ${LONGEST_TEXT} bytes. Divide it, or give a dataset with --jsonl.`,
  );

/** Drops a byte-order mark, and keeps line endings. */
export function textOf(bytes: Uint8Array) {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new CommandError('It is not UTF-8 text. Save it as UTF-8, or convert it with iconv.');
  }
}

/** `isOneLine` is for a line of a file, whose number the caller gives. */
export function parseJson(text: string, isOneLine = false): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const { line, column, reason, offset } = findJsonFault(text);
    const place = isOneLine ? `column ${offset + 1}` : `line ${line}, column ${column}`;
    throw new CommandError(`It is not valid JSON at ${place}. ${reason}`);
  }
}

export function chunksOf(file: string): AsyncIterable<Buffer> {
  if (file !== STANDARD_INPUT) return createReadStream(file);
  if (process.stdin.isTTY) tell('Reading standard input. End it with Ctrl-D.');
  return process.stdin;
}

/** 0 if it is not known, as for a pipe. */
export const sizeOf = async (file: string) => (file === STANDARD_INPUT ? 0 : (await stat(file)).size);

async function readAll(file: string) {
  if ((await sizeOf(file)) > LONGEST_TEXT) throw tooLong();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(file)) {
    size += chunk.length;
    if (size > LONGEST_TEXT) throw tooLong();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Hands `use` the text of a file or of standard input, and names that source if anything fails. */
export async function withInput<Result>(file: string, use: (text: string) => Promise<Result>) {
  try {
    return await use(textOf(await readAll(file)));
  } catch (error) {
    throw about(nameOf(file), error);
  }
}
