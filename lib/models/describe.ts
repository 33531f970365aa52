import type { ChatConfig } from '../chat';
import type { ModelData } from '../engine';
import { modelUnavailable } from '../errors';
import type { ModelFiles } from '../files';
import type { RebuildPlan } from '../tokenizer/rebuild/plan';
import type { TokenizerSource } from '../tokenizer/source';
import { findTemplates } from './chat-templates';
import { languageModel } from './config-class';
import { type Config, readConfig } from './config-file';
import { deriveMaxModelLen } from './max-model-len';
import { describePictures } from './pictures';
import { describePooling } from './pooling';
import { planRebuild } from './rebuild-plan';
import { servedConfig } from './served-config';
import { tokenizerInfo } from './tokenizer-info';
import { type ModeSettings, resolveMode, type TokenizerMode } from './tokenizer-mode';

export interface DescribeSettings extends ModeSettings {
  /** The context length, as vLLM's `--max-model-len`. By default it is derived from the model's files. */
  maxModelLen?: number;
  /** The text of a Jinja template, to use in place of the model's own. */
  chatTemplate?: string;
  /** Template variables that a request may override, as vLLM's `--default-chat-template-kwargs`. */
  chatTemplateKwargs?: Record<string, unknown>;
  /** Whether the template gets content as a string or, with `openai`, as a list of parts. By default it is detected. */
  contentFormat?: ChatConfig['contentFormat'];
  /** Settings for the picture processor that a request may override, as vLLM's `--mm-processor-kwargs`. */
  mmProcessorKwargs?: Record<string, unknown>;
  /** With false, `tokenizer.json` runs as written. By default its class and config apply, as in vLLM. */
  rebuildTokenizer?: boolean;
}

/** What a model's config files say, the reply of GET /tokenizer_info, and what the tokenizer is made from. */
type Description = Omit<ModelData, 'id' | 'tokenizer'> & { tokenizerInfo: Config; tokenizerSource: TokenizerSource };

const looksLikePath = (text: string) => !/[{}\n]/.test(text) && /[/\\]|\.\w+$/.test(text);

function chooseTemplates(own: ReturnType<typeof findTemplates>, chatTemplate?: string) {
  if (!chatTemplate) return own.templates;
  if (looksLikePath(chatTemplate)) {
    throw modelUnavailable(
      "The chatTemplate option looks like a path, but it takes the template's text. Pass readFileSync(path, 'utf8').",
    );
  }
  const source = own.namedTemplates.get(chatTemplate) ?? chatTemplate.replace(/^\ufeff/, '');
  return { plain: source, withTools: source };
}

function chooseContentFormat(mode: TokenizerMode, { contentFormat = 'auto', chatTemplate }: DescribeSettings) {
  // The one mode in which vLLM does not trust its own detection.
  const prefersStrings = !chatTemplate && mode === 'hy_v4';
  return contentFormat === 'auto' && prefersStrings ? 'string' : contentFormat;
}

/**
 * The mode by which a model's vocabulary file is chosen. Mistral's own file goes with Mistral's own chat format, and
 * is not `tokenizer.json` as written.
 */
export function fileMode({ tokenizerMode = 'auto', chatTemplate, rebuildTokenizer = true }: DescribeSettings) {
  return tokenizerMode === 'auto' && (chatTemplate || !rebuildTokenizer) ? 'hf' : tokenizerMode;
}

function textsOf({ named, lowercasesNamed }: RebuildPlan) {
  const spell = (text: string) => (lowercasesNamed ? text.toLowerCase() : text);
  return Object.fromEntries(Object.entries(named).map(([name, { content }]) => [name, spell(content)]));
}

/** All about a model but its vocabulary, fit to post to a worker. `source` is its Hub id or folder. */
export function describeModel(files: ModelFiles, settings: DescribeSettings, source = ''): Description {
  const config = readConfig(files, 'config.json');
  const tokenizerConfig = readConfig(files, 'tokenizer_config.json');
  const { mode, format } = resolveMode(config, files.names, settings);
  const isAsWritten = settings.rebuildTokenizer === false && 'tokenizer.json' in files.contents;
  const plan = planRebuild(files, { config, tokenizerConfig, mode, source, isAsWritten });
  const specialTokens = textsOf(plan);
  const own = findTemplates(files, config, tokenizerConfig);
  const templates = chooseTemplates(own, settings.chatTemplate);
  const served = servedConfig(files, config);
  const vocabSize = languageModel(served).text.vocab_size ?? served.vocab_size;
  return {
    maxModelLen: settings.maxModelLen ?? deriveMaxModelLen(files, served, tokenizerConfig),
    vocabSize: Number.isSafeInteger(vocabSize) ? Number(vocabSize) : null,
    pooling: describePooling(files, config),
    chat: {
      ...own,
      templates,
      format,
      contentFormat: chooseContentFormat(mode, settings),
      specialTokens,
      kwargs: JSON.parse(JSON.stringify(settings.chatTemplateKwargs ?? {})),
      rewritesTools: files.names.includes('tokenization_kimi.py'),
      pictures: describePictures(files, config, mode, settings.mmProcessorKwargs),
    },
    tokenizerInfo: tokenizerInfo(tokenizerConfig, specialTokens, templates.plain ?? own.templates.plain),
    tokenizerSource: {
      ...files,
      mode: fileMode(settings) === 'hf' ? 'hf' : mode,
      plan: isAsWritten ? undefined : plan,
    },
  };
}
