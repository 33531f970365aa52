import { Lexer, type Token } from './lexer';

/** Python's own limits on indentation and recursion stop Jinja2 at about this depth. */
const MAX_NESTING = 100;

export class TokenStream {
  private readonly lexer: Lexer;
  private position = 0;
  private nesting = 0;

  constructor(source: string) {
    this.lexer = new Lexer(source);
  }

  peek(ahead = 0): Token {
    const { tokens } = this.lexer;
    return tokens[Math.min(this.position + ahead, tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  /** Whether the coming token is this keyword or symbol. */
  at(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.text === text && token.kind !== 'text';
  }

  accept<Text extends string>(...choices: Text[]): Text | undefined {
    const { kind, text } = this.peek();
    if (kind === 'text' || !choices.includes(text as Text)) return undefined;
    this.position++;
    return text as Text;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.unexpected(`'${text}'`);
  }

  name(): string {
    return this.peek().kind === 'name' ? this.next().text : this.unexpected('a name');
  }

  /** Reads items up to and including `closing`, with commas between them. */
  separated<Item>(closing: string, read: () => Item, trailingComma = true): Item[] {
    const items: Item[] = [];
    while (!this.accept(closing)) {
      if (items.length > 0) this.expect(',');
      if (trailingComma && this.accept(closing)) break;
      items.push(read());
    }
    return items;
  }

  nested<Result>(read: () => Result): Result {
    if (++this.nesting > MAX_NESTING) this.fail(`more than ${MAX_NESTING} levels of nesting`);
    const result = read();
    this.nesting--;
    return result;
  }

  unexpected(wanted: string): never {
    const { kind, text } = this.peek();
    return this.fail(`expected ${wanted}, got ${kind === 'end' ? 'the end of the template' : `'${text}'`}`);
  }

  fail(problem: string): never {
    return this.lexer.failAt(this.peek().offset, problem);
  }
}
