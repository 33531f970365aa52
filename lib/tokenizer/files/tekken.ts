import { spellBytes } from '../bpe/spelling';
import { addedToken } from '../definition';
import type { MistralSettings } from '../tokenizer';
import { allOf, type TokenizerFormat } from './format';
import { listsOf } from './lists';
import { beginningWith, tiktokenDefinition } from './stages';

interface ImageSettings {
  image_patch_size: number;
  max_image_size: number;
  spatial_merge_size?: number;
}

interface TekkenFile {
  config: { pattern: string; default_vocab_size: number; default_num_special_tokens: number; version: string };
  vocab: { token_bytes: string }[];
  special_tokens?: { token_str: string }[] | null;
  image?: ImageSettings | null;
  /** The older name of `image`. */
  multimodal?: ImageSettings | null;
  model_settings_builder?: { reasoning_effort?: { values: string[]; default: string }; json_schema?: object } | null;
}

/** Up to v7, a file need not list its control tokens. */
const UNLISTED_CONTROLS = [
  '<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS] [/TOOL_RESULTS] [TOOL_CALLS]',
  '[IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX] [SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]',
].flatMap((line) => line.split(' '));

/** Twenty times the usual number. */
const MAX_CONTROLS = 20_000;

function settingsOf(file: TekkenFile): MistralSettings {
  const image = file.multimodal ?? file.image;
  const shown = file.model_settings_builder;
  return {
    file: 'tekken',
    version: Number(file.config.version.slice(1)),
    ...(image && {
      image: { patchSize: image.image_patch_size * (image.spatial_merge_size ?? 1), maxSize: image.max_image_size },
    }),
    ...(shown && { shown: { efforts: shown.reasoning_effort ?? undefined, jsonSchema: !!shown.json_schema } }),
  };
}

function controlsOf({ config, special_tokens: listed }: TekkenFile, version: number) {
  if (!listed && version > 7) throw new Error('it lists no special_tokens');
  const named = listed?.map((token) => token.token_str) ?? UNLISTED_CONTROLS;
  const length = config.default_num_special_tokens;
  if (!(length >= named.length && length <= MAX_CONTROLS)) throw new Error('its number of special tokens is wrong');
  return Array.from({ length }, (_, id) => named[id] ?? `<SPECIAL_${id}>`);
}

/** Mistral's tiktoken vocabulary, whose control tokens have the lowest ids. */
export const tekken: TokenizerFormat = {
  filesAmong: allOf('tekken.json'),
  read({ contents, mode }) {
    const file: TekkenFile = JSON.parse(new TextDecoder().decode(contents['tekken.json']));
    if (!Array.isArray(file?.vocab) || !file.config?.pattern || !/^v\d+$/.test(file.config.version)) {
      throw new Error('it lacks a vocab, or a config with a pattern and a version');
    }
    const mistral = settingsOf(file);
    const controls = controlsOf(file, mistral.version);
    const count = file.config.default_vocab_size - controls.length;
    if (!(count >= 256 && count <= file.vocab.length)) throw new Error('its vocab does not have the size it states');
    const ranked = file.vocab.slice(0, count).map((token) => spellBytes(Buffer.from(token.token_bytes, 'base64')));
    const lists = listsOf([...controls, ...ranked], ranked);
    const added = controls.map((token) => addedToken(token));
    const definition = tiktokenDefinition(file.config.pattern, added);
    if (mode !== 'mistral') return { definition, lists };
    const post_processor = beginningWith('<s>', controls.indexOf('<s>'));
    return { definition: { ...definition, post_processor }, lists, library: { mistral } };
  },
};
