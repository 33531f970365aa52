import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { modelUnavailable } from '../../errors';
import type { ModelFiles } from '../../files';
import { readLargeFile } from '../../large-buffer';
import type { FileChoice, ReadOptions } from './options';

const TEMPLATE_FOLDER = 'additional_chat_templates';

/** Looks no deeper than model files can be: the folder may be a whole project, or hold many checkpoints. */
export async function listFolder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const hasTemplates = entries.some(({ name }) => name === TEMPLATE_FOLDER);
  const templates = hasTemplates ? await readdir(join(folder, TEMPLATE_FOLDER)) : [];
  return [...files, ...templates.map((name) => `${TEMPLATE_FOLDER}/${name}`)].sort();
}

const LISTING_FAILURES: Record<string, string> = {
  ENOENT: `The model's folder does not exist. Give the path of a folder with a tokenizer.json, or a Hub id ("owner/name").`,
  ENOTDIR: "The model's source is a file. Give the folder that holds its tokenizer.json.",
};

export async function readFolder(
  folder: string,
  choose: FileChoice,
  { revision, signal }: ReadOptions,
): Promise<ModelFiles> {
  const names = await listFolder(folder).catch((cause) => {
    const message = LISTING_FAILURES[cause.code] ?? "The model's folder cannot be read. Check its permissions.";
    throw modelUnavailable(message, cause);
  });
  if (revision !== undefined) {
    throw modelUnavailable('A folder has no revisions. Remove the revision option, or give a Hub id as the source.');
  }
  const contents: ModelFiles['contents'] = {};
  for (const name of choose(names)) {
    contents[name] = await readLargeFile(join(folder, name), signal).catch((cause) => {
      throw modelUnavailable(
        `The model's ${name} cannot be read. Check its permissions and, if it is a link, that its target exists.`,
        cause,
      );
    });
  }
  return { contents, names };
}
