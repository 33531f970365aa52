import { CommandError } from './failure';
import { parseJson } from './input';

/** Reads a /tokenize reply, or ids between white space or commas, with or without square brackets around them. */
export function parseIds(input: string): number[] {
  const text = input.trim();
  if (text.startsWith('{')) {
    const { tokens } = parseJson(text) as { tokens?: unknown };
    if (Array.isArray(tokens) && !tokens.some(Array.isArray)) return tokens;
    throw new CommandError('A JSON object must have "tokens", as one list of ids.');
  }
  const words = text.replace(/^\[(.*)\]$/s, '$1').match(/[^\s,]+/g) ?? [];
  const wrong = words.findIndex((word) => !/^\d+$/.test(word));
  if (wrong < 0) return words.map(Number);
  throw new CommandError(
    `Item ${wrong + 1}, ${JSON.stringify(words[wrong].slice(0, 40))}, is not a token id. ` +
      'Give one list of whole numbers, separated by white space or commas.',
  );
}
