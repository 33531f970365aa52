import { isRecord } from '../../options';
import table from './classes.generated.json';

type Config = Record<string, unknown>;

/** What a class of transformers does on its own, as spec/oracles/transformers/class_tables.py found it. */
export interface TokenizerClass {
  /** The special tokens that it has unless the config says otherwise. */
  named: Config;
  extra: string[];
  /** Which of the two kinds it adds again, without the flags that they were saved with. */
  resets: string[];
  /** The parts of `tokenizer.json` that it replaces, with the choices and blanks that `stages.ts` fills in. */
  stages: Config;
}

/** The class that runs the file's stages as they are written. */
export const GENERIC = 'TokenizersBackend';

const own = <T>(entries: Record<string, T>, key: unknown) =>
  typeof key === 'string' && Object.hasOwn(entries, key) ? entries[key] : undefined;

/** Undefined for a class whose work we do not know. */
export function classNamed(name: string): TokenizerClass | undefined {
  const found = own<TokenizerClass>(table.classes, name);
  return found && { ...found, stages: { ...table.classes[GENERIC].stages, ...found.stages } };
}

export interface ClassEvidence {
  config: Config;
  tokenizerConfig: Config;
  /** vLLM's tokenizer mode. */
  mode: string;
  /** The Hub id or folder, as the user gave it. */
  source: string;
  /** Whether vLLM can read config.json only by running the repository's code, and so runs its tokenizer too. */
  needsRemoteCode: boolean;
  isByteLevel(): boolean;
}

/** In these modes vLLM does not ask transformers for a class. */
const CLASS_BY_MODE = {
  deepseek_v32: GENERIC,
  deepseek_v4: GENERIC,
  deepseek_v41: GENERIC,
  alpamayo2_super: "vLLM's Alpamayo2SuperTokenizer",
  ergo: "vLLM's ErgoTokenizer",
  kimi_audio: "vLLM's KimiAudioTokenizer",
};

const MISTRAL = 'MistralCommonBackend';

const matches = (id: string, pattern: string) =>
  pattern.endsWith('*') ? id.startsWith(pattern.slice(0, -1)) : id === pattern;

/** The name of the class that vLLM ends up with, by way of transformers' AutoTokenizer. */
export function chooseClass(evidence: ClassEvidence): string {
  const { config, tokenizerConfig, mode, source, needsRemoteCode } = evidence;
  const type = String(config.model_type);
  const ofVllm = table.genericModelTypes.includes(type) ? GENERIC : own(CLASS_BY_MODE, mode);
  if (ofVllm) return ofVllm;

  const registered = own(table.classByModelType, type);
  const stated = tokenizerConfig.tokenizer_class || config.tokenizer_class;
  const declared = typeof stated === 'string' ? stated.replace(/Fast$/, '') : undefined;
  const usual = own(table.classByName, declared ?? (registered === MISTRAL ? GENERIC : registered));
  const { auto_map: code } = tokenizerConfig;
  if (isRecord(code) ? code.AutoTokenizer : code) {
    const canDoWithout = !needsRemoteCode && (usual || registered);
    return canDoWithout ? (usual ?? GENERIC) : `the repository's own ${declared ?? 'class'}`;
  }

  if (table.genericHubIds.some((pattern) => matches(source.toLowerCase(), pattern))) return GENERIC;
  if (declared && (registered === GENERIC || registered === MISTRAL) && declared !== registered) return GENERIC;
  if (registered && [type, String(config.model_name)].some((name) => table.distrustedModelTypes.includes(name)))
    return own(table.classByName, registered) ?? GENERIC;
  return declared === 'LlamaTokenizer' && evidence.isByteLevel() ? GENERIC : (usual ?? GENERIC);
}
