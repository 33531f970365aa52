import type { Api, JsonBody } from '../../api';
import { parseBody, sourceOf } from '../../api/json-body';
import type { Budget } from '../../budget';
import { isRecord } from '../../options';

const MEDIA = /^(input_)?(image|audio|video|file|document)/;

function holdsMedia(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(holdsMedia);
  if (!isRecord(value)) return false;
  const marks = typeof value.type === 'string' ? [value.type] : Object.keys(value);
  return marks.some((mark) => MEDIA.test(mark)) || holdsMedia(value.content) || holdsMedia(value.output);
}

/** A client's body, on its way to a server. */
export class Question {
  readonly fields: Record<string, unknown>;

  constructor(
    readonly api: Api,
    private readonly body: JsonBody,
    readonly budget: Budget,
  ) {
    this.fields = parseBody(body, budget).value;
  }

  get hasMedia() {
    return holdsMedia(this.fields.messages ?? this.fields.input);
  }

  /** The JSON text of a field. */
  source(name: string) {
    return sourceOf(this.body, name, this.budget) ?? 'null';
  }

  /**
   * The body with some fields replaced by JSON texts, or left out by `undefined`. The others keep their text, since key
   * order and the spelling of numbers reach the prompt. Null counts as absent here, which servers do not all accept.
   */
  rewrite(changes: Record<string, string | undefined>) {
    this.budget.spend(this.body.bytes.length >> 2);
    const kept = Object.keys(this.fields).filter((name) => this.fields[name] !== null && !Object.hasOwn(changes, name));
    const members = [...kept.map((name) => [name, this.source(name)]), ...Object.entries(changes)];
    return `{${members.flatMap(([name, text]) => (text === undefined ? [] : [`${JSON.stringify(name)}:${text}`]))}}`;
  }
}
