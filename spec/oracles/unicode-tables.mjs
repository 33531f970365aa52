// Writes the Unicode tables of the BPE engine by asking the Rust library about every code point.
// Node's own tables will not do: they follow its version. Usage: node spec/oracles/unicode-tables.mjs
import { writeFileSync } from 'node:fs';
import { nfdNormalizer, Tokenizer } from 'tokenizers';

const codePoints = Array.from({ length: 0x110000 }, (_, code) => code).filter((code) => code < 0xd800 || code > 0xdfff);

function preTokenizer(stage) {
  const model = { type: 'BPE', vocab: {}, merges: [] };
  const built = Tokenizer.fromString(JSON.stringify({ model, pre_tokenizer: stage })).getPreTokenizer();
  return (text) => built.preTokenizeString(text);
}

/** The code points at which membership flips, the first being a member. */
function boundaries(isMember) {
  const flips = [];
  for (const code of codePoints)
    if (isMember(String.fromCodePoint(code)) !== (flips.length % 2 === 1)) flips.push(code);
  return flips;
}

function matching(Regex) {
  const split = preTokenizer({ type: 'Split', pattern: { Regex }, behavior: 'Removed', invert: false });
  return boundaries((character) => split(character).length === 0);
}

/** The characters that decompose, are part of a decomposition or are reordered. */
function touchedBy(decompose) {
  const touched = new Set();
  for (const character of codePoints.map((code) => String.fromCodePoint(code))) {
    const probe = `\u0345${character}\u0334`;
    if (decompose(probe) !== probe) for (const part of character + decompose(character)) touched.add(part);
  }
  return touched;
}

const rustNfd = nfdNormalizer();
const touchedByRust = touchedBy((text) => rustNfd.normalizeString(text));
const touchedByNode = touchedBy((text) => text.normalize('NFD'));
const digits = preTokenizer({ type: 'Digits', individual_digits: true });
const categories = ['Lu', 'Lt', 'Ll', 'Lm', 'Lo', 'L', 'M', 'N', 'P', 'S', 'Han'];
const tables = {
  ...Object.fromEntries(categories.map((name) => [name, matching(`\\p{${name}}`)])),
  White_Space: matching('\\s'),
  // What the Digits stage isolates comes from Rust's standard library, not from the regex library.
  numeric: boundaries((character) => digits(character + character).length === 2),
  // Characters that Node normalizes, or may in a later version, and that the Rust library's older data leaves alone.
  newerThanNfc: boundaries((it) => !touchedByRust.has(it) && (touchedByNode.has(it) || /\p{Cn}/u.test(it))),
};
writeFileSync(
  new URL('../../lib/tokenizer/bpe/unicode.generated.json', import.meta.url),
  `${JSON.stringify(tables)}\n`,
);
