import type { DataDict } from '../python/data';
import { mayBeInexact, restore, tag } from '../python/json-loads';
import { type Path, readingField } from '../refusals';

const child = (node: unknown, step: string | number) => (node as Record<string | number, unknown>)[step];

/** Reads the free-form parts of one request as Python's json.loads would. */
export class ExactJson {
  /** The tagged parse of each top-level member that was asked for; undefined if it needed no tags. */
  private members?: Map<string, unknown>;

  constructor(
    /** The JSON text of a top-level member. */
    private readonly sourceOf: (name: string) => string | undefined,
    private readonly maxDepth: number,
  ) {}

  /** The exact form of `value`, which is the object at `path` in the body. */
  dict(value: object, path: Path): DataDict {
    if (!mayBeInexact(value)) return value as DataDict;
    const member = this.taggedMember(String(path[0]));
    return (
      member === undefined ? value : readingField(path, () => restore(path.slice(1).reduce(child, member)))
    ) as DataDict;
  }

  private taggedMember(name: string): unknown {
    this.members ??= new Map();
    if (!this.members.has(name)) {
      const tagged = readingField([name], () => tag(this.sourceOf(name) ?? '', this.maxDepth));
      this.members.set(name, tagged && JSON.parse(tagged));
    }
    return this.members.get(name);
  }
}
