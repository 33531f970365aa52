import type { Tokenizer } from './tokenizer';

/** Finds the ids of the few tokens that a prompt needs, each with one search. Throws `lacking` for one that is not there. */
export function requiredIds(tokenizer: Pick<Tokenizer, 'idOf'>, lacking: (piece: string) => Error) {
  const known = new Map<string, number | undefined>();
  return (piece: string): number => {
    if (!known.has(piece)) known.set(piece, tokenizer.idOf(piece));
    const id = known.get(piece);
    if (id === undefined) throw lacking(piece);
    return id;
  };
}
