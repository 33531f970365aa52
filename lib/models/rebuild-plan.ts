import { findMissing, type ModelFiles } from '../files';
import { isRecord } from '../options';
import type { AddedToken } from '../tokenizer/definition';
import { chooseClass, classNamed, GENERIC } from '../tokenizer/rebuild/classes';
import type { RebuildPlan, SavedToken } from '../tokenizer/rebuild/plan';
import { readSpecialTokens, readToken, type SpecialTokens } from '../tokenizer/rebuild/special-tokens';
import { asBuffer } from '../tokenizer/shared-array';
import { configClass } from './config-class';
import { brokenFile, type Config, readConfig } from './config-file';
import { sentenceConfig } from './sentence-config';

const MISTRAL_TYPES = ['mistral', 'mistral3', 'voxtral', 'ministral', 'pixtral'];

function tokensInOwnFile(files: ModelFiles, { named, extra, listsExtra }: SpecialTokens) {
  const special = new Set([...Object.values(named), ...(listsExtra ? extra : [])].map(({ content }) => content));
  return Object.entries(readConfig(files, 'added_tokens.json')).map(([content, id]): SavedToken => {
    if (typeof id !== 'number') throw brokenFile('added_tokens.json', 'has a token without an id');
    return [id, readToken({ content }, special.has(content)) as AddedToken];
  });
}

/** The generic class takes its default tokens from a SentencePiece file. */
function classDefaults({ contents }: ModelFiles, className: string) {
  const file = contents['tokenizer.model'];
  if (className !== GENERIC || !file || 'tokenizer.json' in contents) return classNamed(className);
  const usual = Object.entries({ bos_token: '<s>', eos_token: '</s>', unk_token: '<unk>' });
  return { named: Object.fromEntries(usual.filter(([, piece]) => asBuffer(file).includes(piece))), extra: [] };
}

/** Only models that transformers 4 saved can have the faulty pattern. */
const fixesMistralSplit = ({ model_type: type, transformers_version: version }: Config, tokenizerConfig: Config) =>
  tokenizerConfig.fix_mistral_regex === true &&
  MISTRAL_TYPES.includes(String(type)) &&
  !(Number.parseInt(String(version), 10) >= 5);

export interface PlanInput {
  config: Config;
  tokenizerConfig: Config;
  mode: string;
  /** The Hub id or folder. */
  source: string;
  /** With true, only the named tokens are wanted, and no class has a say in them. */
  isAsWritten: boolean;
}

/** Gathers what a model's config files say about its tokenizer. */
export function planRebuild(files: ModelFiles, input: PlanInput): RebuildPlan {
  const { config, tokenizerConfig, isAsWritten } = input;
  const json = files.contents['tokenizer.json'];
  const needsRemoteCode = isRecord(config.auto_map) && 'AutoConfig' in config.auto_map && !configClass(config);
  const isByteLevel = () => json !== undefined && asBuffer(json).includes('"ByteLevel"');
  const className = isAsWritten ? GENERIC : chooseClass({ ...input, needsRemoteCode, isByteLevel });

  // Only configs from before `added_tokens_decoder` leave their tokens to other files.
  const isOlder = !('added_tokens_decoder' in tokenizerConfig);
  const tokenMap = isOlder ? readConfig(files, 'special_tokens_map.json') : {};
  const special = readSpecialTokens(tokenizerConfig, tokenMap, classDefaults(files, className));
  return {
    ...special,
    className,
    lacksConfig: !('config.json' in files.contents),
    options: tokenizerConfig,
    vocabulary: json ? 'tokenizer.json' : 'tokenizer.model' in files.contents ? 'tokenizer.model' : 'other',
    olderTokens: isOlder && !isAsWritten ? tokensInOwnFile(files, special) : undefined,
    lacksOlderTokens: isOlder && findMissing(files, 'added_tokens.json') !== undefined,
    lowercasesNamed: !isAsWritten && sentenceConfig(files).do_lower_case === true,
    fixesMistralSplit: fixesMistralSplit(config, tokenizerConfig),
  };
}
