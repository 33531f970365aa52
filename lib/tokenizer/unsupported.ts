/** The definition needs something that our engine does not implement, so the general engine takes it. */
export class Unsupported extends Error {}

export function requires(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Unsupported(what);
}

/** The result, or null if something on the way is `Unsupported`. */
export function ifSupported<T>(work: () => T): T | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unsupported) return null;
    throw error;
  }
}
