// Byte-pair encoding as plainly as it can be written. Read this before `lib/tokenizer/bpe/`: every table, cache and
// shortcut there is only a faster way to these ids.

const GPT2_WORDS = /'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+/gu;

const isPrintable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const unprintable = [...Array(256).keys()].filter((byte) => !isPrintable(byte));
/** A byte-level vocabulary spells each byte as one printable character. */
const spellByte = (byte) => String.fromCharCode(isPrintable(byte) ? byte : 256 + unprintable.indexOf(byte));
const fallbackToken = (byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;

/** For a `tokenizer.json` without added tokens: byte-level with GPT-2's words, or SentencePiece-style. */
export function referenceEncoder({ model: { vocab, merges, byte_fallback, ignore_merges } }) {
  const rankOf = new Map(merges.map(([left, right], rank) => [`${left} ${right}`, rank]));

  /** Joins the two neighbours of lowest rank, the leftmost in a tie, until no two have a rank. */
  function merge(symbols) {
    for (;;) {
      const ranks = symbols.slice(1).map((right, at) => rankOf.get(`${symbols[at]} ${right}`) ?? Infinity);
      const lowest = Math.min(...ranks);
      if (lowest === Infinity) return symbols;
      const at = ranks.indexOf(lowest);
      symbols.splice(at, 2, symbols[at] + symbols[at + 1]);
    }
  }

  function byteLevelPieces(word) {
    const symbols = [...Buffer.from(word)].map(spellByte);
    return ignore_merges && symbols.join('') in vocab ? [symbols.join('')] : merge(symbols);
  }

  const symbolsOf = (character) => (character in vocab ? [character] : [...Buffer.from(character)].map(fallbackToken));

  return (text) => {
    const pieces = byte_fallback
      ? merge([...text.replaceAll(' ', '▁')].flatMap(symbolsOf))
      : (text.match(GPT2_WORDS) ?? []).flatMap(byteLevelPieces);
    return pieces.map((piece) => vocab[piece]);
  };
}
