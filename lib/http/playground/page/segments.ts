import type { Inspection, Stretch } from '../../../inspect/inspection';

/** Tokens that are drawn as one: those that share a character, or a picture's placeholders. Mostly there is one. */
export interface Segment {
  /** Empty for a token that stands for no text, such as an added BOS. */
  text: string;
  first: number;
  size: number;
  isPicture: boolean;
}

type Tokens = Pick<Inspection, 'prompt' | 'offsets' | 'pictures'>;

/** Made as they are drawn, since most of a long prompt never is. Without offsets, none has a text. */
export function* segmentsOf({ prompt = '', offsets, pictures }: Tokens, { start, end }: Stretch): Generator<Segment> {
  const characters = offsets ? [...prompt] : [];
  const pictureEnds = new Map(pictures.map((picture) => [picture.start, picture.end]));
  const startOf = (token: number) => offsets?.[2 * token] ?? 0;
  const endOf = (token: number) => offsets?.[2 * token + 1] ?? 0;
  // Text is taken from here, not from a token's start: some tokenizers leave its leading space out of its offsets.
  let shown = start > 0 ? startOf(start) : 0;
  for (let first = start, next = start; first < end; first = next) {
    const from = shown;
    const sharesCharacter = () => startOf(next) < Math.min(shown, endOf(next)) && !pictureEnds.has(next);
    const least = pictureEnds.get(first) ?? first + 1;
    while (next < end && (next < least || sharesCharacter())) shown = Math.max(shown, endOf(next++));
    const text = characters.slice(from, shown).join('');
    yield { text, first, size: next - first, isPicture: pictureEnds.has(first) };
  }
}
