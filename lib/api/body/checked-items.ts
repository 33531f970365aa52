import { isKept } from '../../history/derive';
import { isRecord } from '../../options';
import { LISTS } from './outline';

/** The kept messages and tools that one schema has accepted. Our schemas judge each item of a list by itself. */
export class CheckedItems {
  private readonly lists = [...LISTS].map((name) => ({ name, accepted: new WeakSet<object>() }));

  /** Whether a body is valid, judged without the items that were. */
  passes(body: unknown, validate: (body: unknown) => boolean) {
    if (!isRecord(body)) return false;
    let rest = body;
    const fresh: [WeakSet<object>, unknown[]][] = [];
    for (const { name, accepted } of this.lists) {
      const items = body[name];
      if (!Array.isArray(items) || !items.some(isKept)) continue;
      // The first stays, as a list may not be empty.
      const unchecked = items.filter((item, at) => at === 0 || !accepted.has(item));
      rest = { ...rest, [name]: unchecked };
      fresh.push([accepted, unchecked]);
    }
    if (!validate(rest)) return false;
    for (const [accepted, items] of fresh)
      for (const item of items) if (isRecord(item) && isKept(item)) accepted.add(item);
    return true;
  }
}
