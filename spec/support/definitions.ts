import { byteLevelAlphabet } from 'tokenizers';

export const ALPHABET = byteLevelAlphabet().sort();
export const BYTE_TOKENS = Array.from(
  { length: 256 },
  (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
);
export const BYTE_LEVEL = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false, use_regex: true };

export const replace = (from, content) => ({ type: 'Replace', pattern: { String: from }, content });
export const split = (Regex) => ({ type: 'Split', pattern: { Regex }, behavior: 'Isolated', invert: false });

export const added = (content, flags = {}) => ({
  id: 0,
  content,
  ...{ single_word: false, lstrip: false, rstrip: false, normalized: false, special: false },
  ...flags,
});

function bpe(symbols, merges, settings) {
  const pieces = new Set([...symbols, ...merges.flatMap(([left, right]) => [left, right, left + right])]);
  return { type: 'BPE', vocab: Object.fromEntries([...pieces].map((piece, id) => [piece, id])), merges, ...settings };
}

export const byteLevel = ({ merges = [], symbols = ALPHABET, settings = {}, ...stages } = {}) => ({
  version: '1.0',
  added_tokens: [],
  pre_tokenizer: BYTE_LEVEL,
  decoder: BYTE_LEVEL,
  model: bpe(symbols, merges, settings),
  ...stages,
});

export const sentencePiece = ({ merges = [], symbols = [...'▁abé中🙂'], ...stages } = {}) => ({
  version: '1.0',
  added_tokens: [],
  normalizer: replace(' ', '▁'),
  decoder: { type: 'Sequence', decoders: [replace('▁', ' '), { type: 'ByteFallback' }, { type: 'Fuse' }] },
  model: bpe([...BYTE_TOKENS, ...symbols], merges, { byte_fallback: true }),
  ...stages,
});

export const WORD_PIECE = {
  version: '1.0',
  added_tokens: [],
  pre_tokenizer: { type: 'BertPreTokenizer' },
  decoder: { type: 'WordPiece', prefix: '##', cleanup: false },
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    max_input_chars_per_word: 100,
    vocab: { '[UNK]': 0, a: 1, '##b': 2, b: 3, '##a': 4 },
  },
};
