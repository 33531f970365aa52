import { largeBuffer } from '../large-buffer';
import { READ_AHEAD } from './bpe/utf8';
import type { Definition } from './definition';
import type { KimiSettings } from './kimi';
import type { MistralSettings } from './tokenizer';

/** A library other than transformers that runs a model's files. No tokenizer class applies to those. */
export type Library = { mistral: MistralSettings } | { kimi: KimiSettings };

/** A tokenizer, whichever files it came from, in the terms of `tokenizer.json`. */
export interface TokenizerSpec {
  /** If there are `lists`, its vocabulary and merges are empty. */
  definition: Definition;
  /** Null for a model whose vocabulary has another shape, such as Unigram. */
  lists: VocabularyLists | null;
  library?: Library;
}

/** A model's two long lists, kept as bytes. As strings and arrays they would take over half of the whole load. */
export interface VocabularyLists {
  /** The vocabulary in the file's order, and the id of each piece. */
  pieces: Strings;
  ids: number[];
  /** Left and right side of each merge in turn. */
  merges: Strings;
}

/** Strings end to end, in UTF-8: string `n` lies between `offsets[n]` and `offsets[n + 1]`. */
export interface Strings {
  bytes: Buffer;
  offsets: number[];
}

export const stringsWithRoom = (size: number): Strings => ({
  bytes: largeBuffer(size + READ_AHEAD),
  offsets: [0],
});

export const stringAt = ({ bytes, offsets }: Strings, index: number) =>
  bytes.toString('utf8', offsets[index], offsets[index + 1]);

/** The `tokenizer.json` that says the same. */
export function writeTokenizerJson({ definition, lists, library }: TokenizerSpec): string {
  if (library || definition.added_tokens?.some((token) => token.verbatim)) {
    throw new Error('its split pattern or its pieces are of a kind that is not supported');
  }
  // The Rust library wants an id, and then ignores it.
  const withIds = { ...definition, added_tokens: definition.added_tokens?.map((token) => ({ id: 0, ...token })) };
  if (!lists) return JSON.stringify(withIds);
  const { pieces, ids, merges } = lists;
  const vocab = Object.fromEntries(ids.map((id, at) => [stringAt(pieces, at), id]));
  const pairs = Array.from({ length: merges.offsets.length >> 1 }, (_, at) => [
    stringAt(merges, 2 * at),
    stringAt(merges, 2 * at + 1),
  ]);
  return JSON.stringify({
    ...withIds,
    model: { ...definition.model, vocab, merges: definition.model.merges && pairs },
  });
}
