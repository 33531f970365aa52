// Harmony shows tools as TypeScript, with the rest of what their schemas say in comments.
import type { Budget } from '../../../budget';
import type { Data } from '../../../python/data';
import type { Tool } from '../../conversation';
import { rustJson } from './rust-json';
import { entriesOf, keyword, listAt, textAt, textsAt } from './schema';
import { checkLength } from './write';

const STEPS_PER_PIECE = 8;
const SCALARS = new Map(Object.entries({ string: 'string', number: 'number', integer: 'number', boolean: 'boolean' }));

class TypeWriter {
  text = '';
  /** How many of the pieces so far hold "null", by which Harmony tells whether a type allows null already. */
  private nulls = 0;

  constructor(private readonly budget: Budget) {}

  write(piece: string): void {
    this.budget.spend(STEPS_PER_PIECE + (piece.length >> 4));
    if (piece.includes('null')) this.nulls++;
    this.text += piece;
    checkLength(this.text.length, this.budget);
  }

  type(schema: Data, indent: string): void {
    const variants = listAt(schema, 'oneOf');
    const types = textsAt(schema, 'type');
    const type = textAt(schema, 'type') ?? '';
    const choices = type === 'string' ? textsAt(schema, 'enum') : [];
    if (variants) for (const variant of variants) this.variant(variant, indent, textAt(variant, 'description'), 'json');
    else if (types.length > 0) this.write(types.map((name) => (name === 'integer' ? 'number' : name)).join(' | '));
    else if (type === 'object') this.object(schema, indent);
    else if (type === 'array') this.array(keyword(schema, 'items'), indent);
    else if (choices.length > 0) this.write(`"${choices.join('" | "')}"`);
    else this.write(SCALARS.get(type) ?? 'any');
  }

  /** Only the default of an enum is spelled in two ways: `bare`, or as JSON. */
  private defaultNote(schema: Data, enumSpelling: 'bare' | 'json'): string | undefined {
    const value = keyword(schema, 'default');
    if (value === undefined) return undefined;
    if (typeof value !== 'string') return `default: ${rustJson(value, this.budget)}`;
    if (!listAt(schema, 'enum')?.length) return `default: "${value}"`;
    return `default: ${enumSpelling === 'bare' ? value : rustJson(value, this.budget)}`;
  }

  private comment(text: string | undefined, indent: string): void {
    if (text !== undefined) this.write(`${indent}// ${text}\n`);
  }

  private trailingComment(...notes: (string | undefined)[]): void {
    const given = notes.filter((note) => note !== undefined);
    if (given.length > 0) this.write(` // ${given.join(' ')}`);
  }

  private nullableType(schema: Data, indent: string): void {
    const before = this.nulls;
    this.type(schema, indent);
    if (keyword(schema, 'nullable') === true && this.nulls === before) this.write(' | null');
  }

  private variant(schema: Data, indent: string, description: string | undefined, enumSpelling: 'bare' | 'json'): void {
    this.write(`\n${indent} | `);
    this.nullableType(schema, `${indent}   `);
    this.trailingComment(description, this.defaultNote(schema, enumSpelling));
  }

  private array(items: Data | undefined, indent: string): void {
    if (items !== undefined) this.type(items, indent);
    this.write(items === undefined ? 'Array<any>' : '[]');
  }

  private object(schema: Data, indent: string): void {
    this.comment(textAt(schema, 'description'), indent);
    this.write('{\n');
    const required = new Set(textsAt(schema, 'required'));
    for (const [name, property] of entriesOf(keyword(schema, 'properties'))) {
      this.property(required.has(name) ? name : `${name}?`, property, indent);
    }
    this.write(`${indent}}`);
  }

  private property(label: string, schema: Data, indent: string): void {
    const title = textAt(schema, 'title');
    if (title !== undefined) this.comment(`${title}\n${indent}//`, indent);
    const isPlain = keyword(schema, 'oneOf') === undefined;
    if (isPlain) this.comment(textAt(schema, 'description'), indent);
    if (listAt(schema, 'examples')?.length) this.comment('Examples:', indent);
    for (const example of textsAt(schema, 'examples')) this.comment(`- "${example}"`, indent);

    const variants = listAt(schema, 'oneOf');
    if (variants) this.unionProperty(label, schema, variants, indent);
    else {
      this.write(`${indent}${label}: `);
      this.nullableType(schema, `${indent}    `);
      this.write(',');
      if (isPlain) this.trailingComment(this.defaultNote(schema, 'bare'));
    }
    this.write('\n');
  }

  /** A description that the first variant repeats is shown nowhere, and any other hides the first variant's. */
  private unionProperty(label: string, schema: Data, variants: readonly Data[], indent: string): void {
    const description = textAt(schema, 'description');
    if (description !== textAt(variants[0], 'description')) this.comment(description, indent);
    this.comment(this.defaultNote(schema, 'bare'), indent);
    this.write(`${indent}${label}:`);
    for (const [index, variant] of variants.entries()) {
      const own = textAt(variant, 'description');
      const isHidden = own === description || (index === 0 && description !== undefined);
      this.variant(variant, indent, isHidden ? undefined : own, 'bare');
    }
    this.write(`\n${indent},`);
  }
}

/** Each line as a comment. A line ends with \n or \r\n. */
const commented = (text: string) => text && `// ${text.replace(/\r?\n$/, '').replace(/\r?\n/g, '\n// ')}\n`;

export function toolsSection(tools: Tool[], budget: Budget): string {
  const writer = new TypeWriter(budget);
  for (const { name, description, parameters } of tools) {
    budget.spend((description?.length ?? 0) >> 2);
    writer.write(`${commented(description ?? '')}type ${name} = (${parameters ? '_: ' : ''}`);
    if (parameters) writer.type(parameters, '');
    writer.write(') => any;\n\n');
  }
  return `# Tools\n\n## functions\n\nnamespace functions {\n\n${writer.text}} // namespace functions`;
}
