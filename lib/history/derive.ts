// What is made of a kept message or tool can be kept as well. It hangs on that object, and goes when the store drops it.

const kept = new WeakSet<object>();

/** Says that later requests will share this value, and all that is in it. */
export function markKept(value: unknown) {
  if (typeof value !== 'object' || value === null || kept.has(value)) return;
  kept.add(value);
  for (const member of value instanceof Map ? value.values() : Object.values(value)) markKept(member);
}

export const isKept = (value: object) => kept.has(value);

/**
 * One step from an object to a result, which must depend on nothing but that object and `variant`. For a kept object the
 * step is taken once, and again only if the variant changes. Nobody may change a result.
 */
export class Derivation<Result> {
  private readonly results = new WeakMap<object, { variant: unknown; result: Result }>();

  /** `isPure` is asked after the step, and gives false if it had an effect that a later request needs too. */
  of(source: object, variant: unknown, make: () => Result, isPure?: () => boolean): Result {
    const known = this.results.get(source);
    if (known && known.variant === variant) return known.result;
    const result = make();
    if (!kept.has(source) || isPure?.() === false) return result;
    markKept(result);
    this.results.set(source, { variant, result });
    return result;
  }
}
