import { Derivation, isKept } from '../../history/derive';
import { isRecord } from '../../options';
import { LISTS } from './outline';

/** The kept messages and tools that one schema has accepted. Our schemas judge each item of a list by itself. */
export class CheckedItems {
  private readonly lists = [...LISTS].map((name) => ({ name, verdicts: new Derivation<boolean>() }));

  /** Whether a body is valid, judged without the items that were. */
  passes(body: unknown, validate: (body: unknown) => boolean) {
    if (!isRecord(body)) return false;
    let rest = body;
    const fresh: [Derivation<boolean>, unknown[]][] = [];
    for (const { name, verdicts } of this.lists) {
      const items = body[name];
      if (!Array.isArray(items) || !items.some((item) => isRecord(item) && isKept(item))) continue;
      // The first stays, as a list may not be empty.
      const unchecked = items.filter((item, at) => at === 0 || !isRecord(item) || !verdicts.isTaken(item));
      rest = { ...rest, [name]: unchecked };
      fresh.push([verdicts, unchecked]);
    }
    if (!validate(rest)) return false;
    for (const [verdicts, items] of fresh)
      for (const item of items) if (isRecord(item)) verdicts.of(item, null, () => true);
    return true;
  }
}
