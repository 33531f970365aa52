/** A stretch of the prompt, and the tokens that spell it. There are several where a character is split. */
export interface Segment {
  text: string;
  first: number;
  size: number;
}

/** A token that stands for no text, such as an added BOS, gets an empty segment. */
export function segmentsOf(prompt: string, offsets: [number, number][]) {
  const characters = [...prompt];
  const segments: Segment[] = [];
  let shown = 0;
  for (const [at, [start, end]] of offsets.entries()) {
    // From `shown`, not `start`: some tokenizers leave a token's leading space out of its offsets.
    const text = characters.slice(shown, end).join('');
    const last = segments.at(-1);
    if (last && start < shown && start < end) {
      last.text += text;
      last.size++;
    } else segments.push({ text, first: at, size: 1 });
    shown = Math.max(shown, end);
  }
  return segments;
}
