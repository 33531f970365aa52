import type { ChatConfig } from '../chat';
import type { ModelData } from '../engine';
import { modelUnavailable } from '../errors';
import type { ModelFiles } from '../files';
import { isRecord } from '../options';
import type { TokenizerSource } from '../tokenizer/source';
import { findTemplates } from './chat-templates';
import { type Config, readConfig } from './config-file';
import { deriveMaxModelLen, textConfig } from './max-model-len';
import { namedSpecialTokens, plainToken } from './special-tokens';
import { type ModeSettings, resolveMode, type TokenizerMode } from './tokenizer-mode';

export interface DescribeSettings extends ModeSettings {
  /** The context length, as vLLM's `--max-model-len`. By default it is derived from config.json. */
  maxModelLen?: number;
  /** The text of a Jinja template, to use in place of the model's own. */
  chatTemplate?: string;
  /** Template variables that a request may override, as vLLM's `--default-chat-template-kwargs`. */
  chatTemplateKwargs?: Record<string, unknown>;
  /** Whether the template gets content as a string or, with `openai`, as a list of parts. By default it is detected. */
  contentFormat?: ChatConfig['contentFormat'];
  /** With false, `tokenizer.json` runs as written. By default its class and config apply, as in vLLM's Python server. */
  rebuildTokenizer?: boolean;
}

/** What a model's config files say, and the reply of GET /tokenizer_info. */
type Description = Omit<ModelData, 'id' | 'tokenizer'> & { tokenizerInfo: Config };

const LOCAL_PATH_KEY = /(_file|_path|_dir)$/;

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

function withPlainTokens(saved: unknown): unknown {
  const value = plainToken(saved);
  if (Array.isArray(value)) return value.map(withPlainTokens);
  if (!isRecord(value)) return value;
  const shown = Object.entries(value).filter(([key]) => !LOCAL_PATH_KEY.test(key));
  return Object.fromEntries(shown.map(([key, member]) => [key, withPlainTokens(member)]));
}

function tokenizerInfo(tokenizerConfig: Config, specialTokens: Config, template: string | null): Config {
  const { chat_template: _, tokenizer_class: name, ...rest } = tokenizerConfig;
  return {
    tokenizer_class: typeof name === 'string' ? name : 'PreTrainedTokenizerFast',
    ...(withPlainTokens(rest) as Config),
    ...specialTokens,
    ...(template !== null && { chat_template: template }),
  };
}

/** What the tokenizer is made from. */
export function tokenizerSource(files: ModelFiles, settings: DescribeSettings): TokenizerSource {
  const { mode } = resolveMode(readConfig(files, 'config.json'), files.names, settings);
  return { ...files, mode, tokenizerConfig: readConfig(files, 'tokenizer_config.json') };
}

/** Everything about a model but its tokenizer.json. The result can be posted to a worker. */
export function describeModel(files: ModelFiles, settings: DescribeSettings): Description {
  const config = readConfig(files, 'config.json');
  const tokenizerConfig = readConfig(files, 'tokenizer_config.json');
  const own = findTemplates(files, tokenizerConfig);
  const { mode, format } = resolveMode(config, files.names, settings);
  const templates = chooseTemplates(own, settings.chatTemplate);
  const specialTokens = namedSpecialTokens(files, tokenizerConfig);
  const vocabSize = textConfig(config).vocab_size ?? config.vocab_size;
  return {
    maxModelLen: settings.maxModelLen ?? deriveMaxModelLen(config),
    vocabSize: Number.isSafeInteger(vocabSize) ? Number(vocabSize) : null,
    chat: {
      templates,
      namedTemplates: own.namedTemplates,
      format,
      contentFormat: chooseContentFormat(mode, settings),
      specialTokens,
      kwargs: JSON.parse(JSON.stringify(settings.chatTemplateKwargs ?? {})),
    },
    tokenizerInfo: tokenizerInfo(tokenizerConfig, specialTokens, templates.plain ?? own.templates.plain),
  };
}
