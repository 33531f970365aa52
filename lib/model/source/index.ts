import { stat } from 'node:fs/promises';
import { modelUnavailable } from '../../errors';
import type { ModelFiles } from '../files';
import { readFolder } from './folder';
import { readFromHub } from './hub';
import { isHubId } from './hub-names';
import type { ReadOptions } from './options';

export type { DownloadProgress, ReadOptions } from './options';

const LFS_POINTER = Buffer.from('version https://git-lfs.github.com/spec/');

// `models/llama` could be either. As in Python, what exists on disk wins.
const isPath = async (source: string) =>
  !isHubId(source) || source.endsWith('.json') || (await stat(source).then(Boolean, () => false));

export function assertUsable({ contents }: ModelFiles) {
  if (!contents['tokenizer.json']) {
    throw modelUnavailable(
      'The model has no tokenizer.json. For a GGUF file or an adapter, use the model that it was made from. ' +
        'Otherwise write one to a folder in Python: AutoTokenizer.from_pretrained(model).save_pretrained(folder).',
    );
  }
  for (const [name, bytes] of Object.entries(contents)) {
    if (LFS_POINTER.equals(bytes.subarray(0, LFS_POINTER.length))) {
      throw modelUnavailable(
        `The model's ${name} is a Git LFS pointer, not the file itself. Run "git lfs pull" in a clone of the model.`,
      );
    }
  }
}

/** Reads a model's small files from a folder or, for a Hub id, through the Hugging Face cache. */
export async function readModelFiles(source: string, options: ReadOptions = {}): Promise<ModelFiles> {
  const read = (await isPath(source)) ? readFolder : readFromHub;
  // An abort comes out as its own reason, whatever it interrupted.
  const files = await read(source, options).finally(() => options.signal?.throwIfAborted());
  assertUsable(files);
  return files;
}
