// What is made of a kept message or tool can be kept as well. It hangs on that object, and goes when the store drops it.

/** The results of the steps that were taken from one object, as a list. */
interface Memo {
  step: object;
  variant: unknown;
  result: unknown;
  earlier: Memo | null;
}

/** A property that nothing lists or copies. WeakMaps of this size took a twentieth of an agent's turn. */
const MEMO = Symbol('memo');
type Kept = { [MEMO]?: Memo | null };

export const isKept = (value: object) => (value as Kept)[MEMO] !== undefined;

/** Says that later requests will share this value, and all that is in it. `onText` hears of each string in it. */
export function markKept(value: unknown, onText?: (text: string) => void) {
  if (typeof value === 'string') onText?.(value);
  if (typeof value !== 'object' || value === null || isKept(value)) return;
  if (!Array.isArray(value)) Reflect.defineProperty(value, MEMO, { value: null, writable: true });
  for (const member of value instanceof Map ? value.values() : Object.values(value)) markKept(member, onText);
}

/**
 * One step from an object to a result, which must depend on nothing but that object and `variant`. For a kept object the
 * step is taken once, and again only if the variant changes. Nobody may change a result.
 */
export class Derivation<Result> {
  /** `isPure` is asked after the step, and gives false if it had an effect that a later request needs too. */
  of(source: object, variant: unknown, make: () => Result, isPure?: () => boolean): Result {
    const memo = this.memoOf(source);
    if (memo === undefined) return make();
    if (memo !== null && memo.variant === variant) return memo.result as Result;
    const result = make();
    if (isPure?.() !== false) this.note(source, memo, variant, result);
    return result;
  }

  isTaken(source: object) {
    return Boolean(this.memoOf(source));
  }

  /** Null if the step has not been taken, and undefined if the source is not kept. */
  private memoOf(source: Kept) {
    let memo = source[MEMO];
    while (memo && memo.step !== this) memo = memo.earlier;
    return memo;
  }

  private note(source: Kept, outdated: Memo | null, variant: unknown, result: Result) {
    markKept(result);
    if (outdated) Object.assign(outdated, { variant, result });
    else source[MEMO] = { step: this, variant, result, earlier: source[MEMO] ?? null };
  }
}
