/** The definition needs something that our engine does not implement, so the general engine takes it. */
export class Unsupported extends Error {}

export function requires(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Unsupported(what);
}
