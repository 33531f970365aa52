import type { Budget } from '../budget';
import { Derivation } from '../history/derive';
import { announceLoads } from '../python/announced';
import type { DataDict } from '../python/data';
import { mayBeInexact, restore, tag } from '../python/json-loads';
import { type Path, readingField } from '../refusals';
import type { Item } from './body/items';
import type { ParsedBody } from './body/parse';
import { type JsonBody, parseBody, sourceOf } from './json-body';

const exactDicts = new Derivation<DataDict>();

const child = (node: unknown, step: string | number) => (node as Record<string | number, unknown>)[step];

/** A parsed body, whose free-form parts can be had as Python's json.loads would read them. */
export class ExactJson {
  readonly value: ParsedBody['value'];
  private readonly lists: ParsedBody['lists'];
  /** The tagged parse of each item or top-level member that was asked for; undefined if it needed no tags. */
  private tagged?: Map<Item | string, unknown>;

  constructor(
    private readonly body: JsonBody,
    readonly budget: Budget,
  ) {
    ({ value: this.value, lists: this.lists } = parseBody(body, budget));
  }

  /** The exact form of `value`, which is the object at `path` in the body. */
  dict(value: object, path: Path): DataDict {
    return exactDicts.of(value, null, () => this.readDict(value, path));
  }

  private readDict(value: object, path: Path) {
    const item = this.itemAt(path);
    const holder = mayBeInexact(value) ? this.taggedParse(item ?? String(path[0]), path) : undefined;
    const exact =
      holder === undefined ? value : readingField(path, () => restore(path.slice(item ? 2 : 1).reduce(child, holder)));
    return exact as DataDict;
  }

  private itemAt([name, index]: Path) {
    return this.lists.get(name as string)?.[index as number];
  }

  private taggedParse(holder: Item | string, [name]: Path): unknown {
    this.tagged ??= new Map();
    if (!this.tagged.has(holder)) {
      const source =
        typeof holder === 'string'
          ? (sourceOf(this.body, holder, this.budget) ?? '')
          : holder.bytes.toString('utf8', holder.start, holder.end);
      announceLoads(source, this.budget);
      const tagged = readingField([name], () => tag(source, this.budget.limits.jsonDepth));
      this.tagged.set(holder, tagged && JSON.parse(tagged));
    }
    return this.tagged.get(holder);
  }
}
