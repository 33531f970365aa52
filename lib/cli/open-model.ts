import { loadModel } from '../models/load';
import type { LoadSettings, ModelSettings } from '../models/settings';
import type { DownloadProgress } from '../models/source';
import { about } from './failure';
import { showStatus } from './output';

export interface ModelFlags {
  revision?: string;
  maxModelLen?: number;
  chatTemplate?: string;
  chatTemplateContentFormat?: ModelSettings['contentFormat'];
  defaultChatTemplateKwargs?: ModelSettings['chatTemplateKwargs'];
  mmProcessorKwargs?: ModelSettings['mmProcessorKwargs'];
  rebuildTokenizer?: boolean;
  tokenizerMode?: ModelSettings['tokenizerMode'];
  limit?: ModelSettings['limits'];
  workers?: number;
}

const kilobytes = (bytes: number) => Math.ceil(bytes / 1000);

const showProgress = ({ file, loaded, total }: DownloadProgress) =>
  showStatus(`Downloading ${file}: ${kilobytes(loaded)} of ${kilobytes(total)} kB`);

export const settingsOf = (flags: ModelFlags): LoadSettings => ({
  revision: flags.revision,
  maxModelLen: flags.maxModelLen,
  chatTemplate: flags.chatTemplate,
  contentFormat: flags.chatTemplateContentFormat,
  chatTemplateKwargs: flags.defaultChatTemplateKwargs,
  mmProcessorKwargs: flags.mmProcessorKwargs,
  rebuildTokenizer: flags.rebuildTokenizer,
  tokenizerMode: flags.tokenizerMode,
  limits: flags.limit,
  workers: flags.workers,
});

export async function openModel(source: string, flags: ModelFlags) {
  try {
    return await loadModel(source, { ...settingsOf(flags), onProgress: showProgress });
  } catch (error) {
    throw about(source, error);
  } finally {
    showStatus('');
  }
}
