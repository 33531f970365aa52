import type { Dict } from '../../chat';
import { TokenizeError } from '../../errors';
import type { Data } from '../../jinja/data';
import type { Path } from '../refusals';
import { memberSources } from './scan';
import { mayBeInexact, restore, tag } from './tags';

export const toMap = (dict: Dict): ReadonlyMap<string, Data> =>
  dict instanceof Map ? dict : new Map(Object.entries(dict));

const child = (node: unknown, step: string | number) => (node as Record<string | number, unknown>)[step];

/** Reads the free-form parts of one request as Python's json.loads would. */
export class ExactJson {
  private sources?: Map<string, string>;
  /** The tagged parse of each top-level member that was asked for; undefined if it needed no tags. */
  private members?: Map<string, unknown>;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  /** The exact form of `value`, which is the object at `path` in the body. */
  dict(value: object, path: Path): Dict {
    if (!mayBeInexact(value)) return value as Dict;
    const member = this.taggedMember(String(path[0]));
    return (member === undefined ? value : restore(path.slice(1).reduce(child, member), path)) as Dict;
  }

  /** The object that `text` spells, or an empty one if it spells none. */
  parseDict(text: string, path: Path): Dict {
    if (!text.trimStart().startsWith('{')) return {};
    try {
      const tagged = tag(text, this.maxDepth, path);
      return (tagged === undefined ? JSON.parse(text) : restore(JSON.parse(tagged), path)) as Dict;
    } catch (error) {
      if (error instanceof TokenizeError) throw error;
      return {};
    }
  }

  private taggedMember(name: string): unknown {
    this.sources ??= memberSources(this.text);
    this.members ??= new Map();
    if (!this.members.has(name)) {
      const tagged = tag(this.sources.get(name) ?? '', this.maxDepth, [name]);
      this.members.set(name, tagged && JSON.parse(tagged));
    }
    return this.members.get(name);
  }
}
