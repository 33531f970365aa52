import { modelUnavailable } from '../errors';
import type { ModelFiles } from '../files';
import { isRecord } from '../options';

export type Config = Record<string, unknown>;

export const brokenFile = (name: string, fault: string, cause?: unknown) =>
  modelUnavailable(`The model's ${name} ${fault}. Repair it, or fetch it again from the model's repository.`, cause);

// Also drops a byte-order mark.
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function readText(files: ModelFiles, name: string): string {
  try {
    return utf8.decode(files.contents[name]);
  } catch (cause) {
    throw brokenFile(name, 'is not UTF-8 text', cause);
  }
}

/** Python writes NaN and Infinity, which are not JSON. As a limit or a size, either means none. */
const withoutNonFinite = (json: string) =>
  json.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g, (_, string) => string ?? 'null');

/** A missing file reads as an empty object. */
export function readConfig(files: ModelFiles, name: string): Config {
  if (!files.contents[name]) return {};
  const text = readText(files, name);
  let config: unknown;
  try {
    config = JSON.parse(/NaN|Infinity/.test(text) ? withoutNonFinite(text) : text);
  } catch (cause) {
    throw brokenFile(name, 'is not valid JSON', cause);
  }
  if (isRecord(config)) return config;
  throw brokenFile(name, 'is not a JSON object');
}
