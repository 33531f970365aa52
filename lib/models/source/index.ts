import { stat } from 'node:fs/promises';
import { modelUnavailable } from '../../errors';
import { isSettingsFile, type ModelFiles } from '../../files';
import { findFormat, vocabularyFiles } from '../../tokenizer/files';
import { readFolder } from './folder';
import { readFromHub } from './hub';
import { isHubId } from './hub-names';
import type { ReadOptions } from './options';

export type { DownloadProgress, ReadOptions } from './options';

const LFS_POINTER = Buffer.from('version https://git-lfs.github.com/spec/');

// `models/llama` could be either. As in Python, what exists on disk wins.
const isPath = async (source: string) =>
  !isHubId(source) || source.endsWith('.json') || (await stat(source).then(Boolean, () => false));

export function assertUsable(files: ModelFiles, tokenizerMode?: string) {
  findFormat(files, tokenizerMode);
  for (const [name, bytes] of Object.entries(files.contents)) {
    if (LFS_POINTER.equals(bytes.subarray(0, LFS_POINTER.length))) {
      throw modelUnavailable(
        `The model's ${name} is a Git LFS pointer, not the file itself. Run "git lfs pull" in a clone of the model.`,
      );
    }
  }
}

/** Reads a model's small files from a folder or, for a Hub id, through the Hugging Face cache. With `hubOnly`, no folder is opened. */
export async function readModelFiles(
  source: string,
  options: ReadOptions = {},
  tokenizerMode?: string,
  hubOnly = false,
): Promise<ModelFiles> {
  if (hubOnly && !isHubId(source)) throw modelUnavailable('The source is not a Hub id, such as "owner/name".');
  const read = !hubOnly && (await isPath(source)) ? readFolder : readFromHub;
  const choose = (names: string[]) => [...vocabularyFiles(names, tokenizerMode), ...names.filter(isSettingsFile)];
  // An abort comes out as its own reason, whatever it interrupted.
  const files = await read(source, choose, options).finally(() => options.signal?.throwIfAborted());
  assertUsable(files, tokenizerMode);
  return files;
}
