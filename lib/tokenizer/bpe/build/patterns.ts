import { classSource, UNICODE } from '../unicode';

const CONTRACTION = "(?i:'s|'t|'re|'ve|'m|'ll|'d)";
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const SPACES = String.raw`\s*[\r\n]+|\s+(?!\S)|\s+`;
const NUMBERS = [String.raw`\p{N}`, String.raw`\p{N}{1,3}`];

const llama3 = (number: string, marks: string) => {
  const letter = marks ? String.raw`[\p{L}${marks}]` : String.raw`\p{L}`;
  return String.raw`${CONTRACTION}|${LEAD}${letter}+|${number}| ?[^\s\p{L}${marks}\p{N}]+[\r\n]*|${SPACES}`;
};

const o200k = (number: string, suffix: string) =>
  String.raw`${LEAD}${UPPER}*${LOWER}+${suffix}|${LEAD}${UPPER}+${LOWER}*${suffix}|${number}| ?[^\s\p{L}\p{N}]+[\r\n/]*|${SPACES}`;

const DEEPSEEK = [
  '[\u4e00-\u9fa5\u3040-\u309f\u30a0-\u30ff]+',
  '[!"#$%&\'()*+,\\-./:;<=>?@\\[\\\\\\]^_`{|}~][A-Za-z]+|[^\r\n\\p{L}\\p{P}\\p{S}]?[\\p{L}\\p{M}]+| ?[\\p{P}\\p{S}]+[\r\n]*|\\s*[\r\n]+|\\s+(?!\\S)|\\s+',
];

const NOT_HAN = String.raw`&&[^\p{Han}]]`;
const [KIMI_UPPER, KIMI_LOWER] = [UPPER, LOWER].map((letters) => letters.replace(']', NOT_HAN));

export const KIMI = [
  String.raw`[\p{Han}]+`,
  `${LEAD}${KIMI_UPPER}*${KIMI_LOWER}+${CONTRACTION}?`,
  `${LEAD}${KIMI_UPPER}+${KIMI_LOWER}*${CONTRACTION}?`,
  String.raw`\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*`,
  SPACES,
].join('|');

export const TEKKEN = o200k(NUMBERS[0], '');
export const CL100K = llama3(NUMBERS[1], '');

/** Built into the ByteLevel stage. */
export const GPT2 = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

export const digitsPattern = (individual: boolean) => `[${classSource(UNICODE.numeric)}]${individual ? '' : '+'}`;

/** Those whose matches leave no character out. */
export const COVERING_PATTERNS = [
  GPT2,
  KIMI,
  ...NUMBERS.flatMap((number) => [
    llama3(number, ''),
    llama3(number, String.raw`\p{M}`),
    o200k(number, ''),
    o200k(number, `${CONTRACTION}?`),
  ]),
];

/**
 * The patterns that our scanner takes. Each is tested against the Rust library and scans in linear time, neither of
 * which holds for any pattern that merely compiles.
 */
export const KNOWN_PATTERNS: ReadonlySet<string> = new Set([...COVERING_PATTERNS, ...DEEPSEEK, ...NUMBERS]);
