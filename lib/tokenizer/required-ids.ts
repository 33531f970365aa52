import type { Tokenizer } from './tokenizer';

/** Finds the ids of the few tokens that a prompt needs, each with one search. Throws `lacking` for one that is not there. */
export function requiredIds(tokenizer: Pick<Tokenizer, 'idOf'>, lacking: (piece: string) => Error) {
  const known = new Map<string, number | undefined>();
  return (piece: string): number => {
    const id = known.getOrInsertComputed(piece, () => tokenizer.idOf(piece));
    if (id === undefined) throw lacking(piece);
    return id;
  };
}
