import { loadModel } from '../models/load';
import type { ModelSettings } from '../models/settings';
import type { DownloadProgress } from '../models/source';
import { about, printable } from './failure';

export interface ModelFlags {
  revision?: string;
  maxModelLen?: number;
  chatTemplate?: string;
  chatTemplateContentFormat?: ModelSettings['contentFormat'];
  defaultChatTemplateKwargs?: ModelSettings['chatTemplateKwargs'];
  limit?: ModelSettings['limits'];
  workers?: number;
}

const kilobytes = (bytes: number) => Math.ceil(bytes / 1000);

function showOnTerminal(line: string) {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.write(printable(line));
  stderr.clearLine(1);
}

const showProgress = ({ file, loaded, total }: DownloadProgress) =>
  showOnTerminal(`Downloading ${file}: ${kilobytes(loaded)} of ${kilobytes(total)} kB`);

export async function openModel(source: string, flags: ModelFlags) {
  try {
    return await loadModel(source, {
      revision: flags.revision,
      maxModelLen: flags.maxModelLen,
      chatTemplate: flags.chatTemplate,
      contentFormat: flags.chatTemplateContentFormat,
      chatTemplateKwargs: flags.defaultChatTemplateKwargs,
      limits: flags.limit,
      workers: flags.workers,
      onProgress: showProgress,
    });
  } catch (error) {
    throw about(source, error);
  } finally {
    showOnTerminal('');
  }
}
