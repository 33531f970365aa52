import { modelUnavailable } from '../errors';
import { BOOLEAN, isRecord, type Rule, rule } from '../options';
import { invalidField } from '../refusals';

export type Values = Readonly<Record<string, unknown>>;

const ABOVE_ZERO = rule('a number above 0', (value) => typeof value === 'number' && value > 0);

/** `name` may have dots, as in `size.longest_edge`. */
export const valueAt = (values: unknown, name: string) =>
  name.split('.').reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), values) ?? undefined;

/** One of a model's config files, under any `mm_processor_kwargs`, of which the strongest come first. */
export class Settings {
  constructor(
    private readonly file: Values,
    private readonly kwargs: readonly Values[] = [],
  ) {}

  /** `names` are the spellings of one setting, the strongest first. */
  read<T>(names: string | string[], expected: Rule, fallback: T): T {
    for (const layer of [...this.kwargs, this.file]) {
      const name = [names].flat().find((spelling) => valueAt(layer, spelling) !== undefined);
      if (name === undefined) continue;
      const value = valueAt(layer, name);
      if (expected.accepts(value)) return value as T;
      throw layer === this.file
        ? modelUnavailable(`In the model's settings for pictures, ${name} must be ${expected.expected}.`)
        : invalidField(['mm_processor_kwargs', name], `must be ${expected.expected}.`);
    }
    return fallback;
  }

  number(names: string | string[], fallback: number): number {
    return this.read(names, ABOVE_ZERO, fallback);
  }

  whole(names: string | string[], fallback: number, most = Number.MAX_SAFE_INTEGER): number {
    const accepts = (value: unknown) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;
    return this.read(names, rule(`a whole number from 1 to ${most}`, accepts), fallback);
  }

  flag(name: string, fallback: boolean): boolean {
    return this.read(name, BOOLEAN, fallback);
  }
}
