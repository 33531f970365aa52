// The Rust library needs 150 to 600 bytes for each byte of a text, and cannot be interrupted. So where the ids allow
// it, a long text goes to it in parts.
import { type AddedToken, type Definition, flatten, type Stage, type TemplateStage } from '../definition';

const PART_LENGTH = 16 * 1024;

/** These treat a space between two small letters alike, whatever comes further off. */
const LOCAL_NORMALIZERS = ['BertNormalizer', 'Lowercase', 'NFC', 'NFD', 'NFKC', 'NFKD', 'StripAccents', 'Precompiled'];
const SPACE_SPLITTERS = ['BertPreTokenizer', 'Whitespace', 'WhitespaceSplit'];

const isLocal = ({ type = '', strip_left, pattern }: Stage) =>
  LOCAL_NORMALIZERS.includes(type) ||
  (type === 'Strip' && !strip_left) ||
  (type === 'Replace' && (pattern as { Regex?: string } | undefined)?.Regex === ' {2,}');

const splitsAtSpaces = ({ type = '', split }: Stage = {}) =>
  SPACE_SPLITTERS.includes(type) || (type === 'Metaspace' && split !== false);

const maySpanCut = ({ content, rstrip }: AddedToken) => /\s/.test(content) || (rstrip && /\p{L}$/u.test(content));

const repeatsText = (stage: Stage) =>
  stage.type === 'TemplateProcessing' && (stage as TemplateStage).single?.filter((it) => it.Sequence).length !== 1;

export const cutsAtSpaces = ({ normalizer, pre_tokenizer, post_processor, added_tokens }: Definition) =>
  flatten(normalizer).every(isLocal) &&
  splitsAtSpaces(flatten(pre_tokenizer)[0]) &&
  !added_tokens?.some(maySpanCut) &&
  !flatten(post_processor).some(repeatsText);

/** Each part but the first starts with a space that stood between two small letters. */
export function partsOf(text: string) {
  const cut = /(?<=\p{Ll}) (?=\p{Ll})/gu;
  const parts: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    cut.lastIndex = start + PART_LENGTH;
    end = cut.exec(text)?.index ?? text.length;
    parts.push(text.slice(start, end));
  }
  return parts;
}
