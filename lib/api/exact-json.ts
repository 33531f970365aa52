import type { Budget } from '../budget';
import { Derivation } from '../history/derive';
import { announceLoads } from '../python/announced';
import type { DataDict } from '../python/data';
import { mayBeInexact, maySpellFloat, restore, tag } from '../python/json-loads';
import { type Path, readingField } from '../refusals';
import type { Item } from './body/items';
import type { ParsedBody } from './body/parse';
import { type JsonBody, parseBody, sourceOf, sourceOfItem } from './json-body';

/** The text of an item or of a top-level member. */
interface Source {
  json: string;
  hasFloat: boolean;
  /** Its tagged parse, once that was asked for; undefined if it needed no tags. */
  tagged?: unknown;
}

const exactDicts = new Derivation<DataDict>();

const child = (node: unknown, step: string | number) => (node as Record<string | number, unknown>)[step];

/** A parsed body, whose free-form parts can be had as Python's json.loads would read them. */
export class ExactJson {
  readonly value: ParsedBody['value'];
  private readonly lists: ParsedBody['lists'];
  private sources?: Map<Item | string, Source>;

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
    const holder = item ?? String(path[0]);
    const isInexact = mayBeInexact(value, () => this.readSource(holder).hasFloat);
    const tagged = isInexact ? this.taggedParse(holder, path) : undefined;
    const exact =
      tagged === undefined ? value : readingField(path, () => restore(path.slice(item ? 2 : 1).reduce(child, tagged)));
    return exact as DataDict;
  }

  private itemAt([name, index]: Path) {
    return this.lists.get(name as string)?.[index as number];
  }

  private readSource(holder: Item | string) {
    this.sources ??= new Map();
    let source = this.sources.get(holder);
    if (!source) {
      const json =
        typeof holder === 'string'
          ? (sourceOf(this.body, holder, this.budget) ?? '')
          : sourceOfItem(this.body, holder, this.budget);
      this.budget.spend(json.length >> 3);
      source = { json, hasFloat: maySpellFloat(json) };
      this.sources.set(holder, source);
    }
    return source;
  }

  private taggedParse(holder: Item | string, [name]: Path): unknown {
    const source = this.readSource(holder);
    if (!('tagged' in source)) {
      announceLoads(source.json, this.budget);
      const tagged = readingField([name], () => tag(source.json, this.budget.limits.jsonDepth));
      source.tagged = tagged && JSON.parse(tagged);
    }
    return source.tagged;
  }
}
