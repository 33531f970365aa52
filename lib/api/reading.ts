import { TokenizeError } from '../errors';
import type { Derivation } from '../history/derive';
import { announced } from '../python/announced';
import { toMap } from '../python/data';
import { loneSurrogate, type Path, typeOf, uncountable } from '../refusals';
import { ExactJson } from './exact-json';

/** What a request holds that only the model's server can count. The request's prompts are without it. */
export interface Gaps {
  /** Why the request has no exact count. */
  first: TokenizeError;
  /** How many places there are. The text on both sides of each now meets, and may be encoded differently there. */
  count: number;
  /** Whether the server's prompt holds all that is left. It does not if the server may replace the prompt. */
  restIsLowerBound: boolean;
}

/** What to throw for `error`. In a request with gaps, the fault may only be that something was left out. */
export const blame = (error: unknown, gaps: Gaps | null) =>
  gaps && error instanceof TokenizeError ? gaps.first : error;

/** The reading of one body, which goes on past what cannot be counted. */
export class Reading extends ExactJson {
  gaps: Gaps | null = null;

  /** Runs Python's operations on parts of the body, at the job's cost. */
  python<T>(work: () => T): T {
    return announced(this.budget, work);
  }

  /** Reads the item at this index of its list, unless an earlier request has. One with a gap is read every time. */
  once<T>(step: Derivation<T>, item: object, index: number, read: () => T): T {
    const gaps = this.gaps?.count;
    return step.of(item, index, read, () => this.gaps?.count === gaps);
  }

  /** The members of `sent` whose keys are not `known`. Undefined if there are none. */
  extras(sent: object, known: ReadonlySet<string>, path: Path) {
    if (Object.keys(sent).every((key) => known.has(key))) return undefined;
    return new Map([...toMap(this.dict(sent, path))].filter(([key]) => !known.has(key)));
  }

  /** Notes something that only adds to the prompt. `what` continues a sentence that begins with the field's name. */
  leaveOut(path: Path, what: string): void {
    this.note(() => uncountable(path, what));
  }

  leaveOutType(path: Path, type: string): void {
    this.leaveOut(path, typeOf(type));
  }

  /** Notes something for which the server may change or drop the rest of the prompt. */
  giveUp(path: Path, what: string): void {
    this.note(() => uncountable(path, what)).restIsLowerBound = false;
  }

  /** A text of the prompt, with U+FFFD for each half of a character. */
  text(text: string, path: Path): string {
    if (text.isWellFormed()) return text;
    this.note(() => loneSurrogate(path));
    return text.toWellFormed();
  }

  // An error is slow to make, and a body may hold a million gaps.
  private note(makeError: () => TokenizeError): Gaps {
    this.gaps ??= { first: makeError(), count: 0, restIsLowerBound: true };
    this.gaps.count++;
    return this.gaps;
  }
}
