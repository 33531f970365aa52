import { ownCopy } from '../../history/v8-strings';
import { fail } from '../../python/errors';
import { SPACE, skipSpace, skipSpaceBack } from '../../python/strings';

export interface Token {
  kind: 'text' | 'symbol' | 'name' | 'string' | 'integer' | 'float' | 'end';
  text: string;
  offset: number;
}

const TAG_START = /\{([{%#])([-+]?)/g;
const RAW_START = new RegExp(`${SPACE}*raw${SPACE}*(-?)%\\}`, 'y');
const RAW_END = new RegExp(`\\{%([-+]?)${SPACE}*endraw${SPACE}*([-+]?)%\\}`, 'g');
const COMMENT_END = /([-+]?)#\}/g;
const BLOCK_END = /([-+]?)%\}/y;
const PRINT_END = /(-?)\}\}/y;
const TOKEN_PATTERNS: [Token['kind'], RegExp][] = [
  ['symbol', /\/\/|\*\*|[=!<>]=|[-+*/%~[\](){}<>=.:|,;]/y],
  ['name', /[\p{XID_Start}_]\p{XID_Continue}*/uy],
  ['string', /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy],
  ['float', /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[-+]?\d+(?:_\d+)*|\.\d+(?:_\d+)*)/iy],
  ['integer', /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy],
];

/** Splits a template as Jinja2 does with `trim_blocks` and `lstrip_blocks` on. */
export class Lexer {
  readonly tokens: Token[] = [];
  private readonly source: string;
  private offset = 0;

  constructor(source: string) {
    this.source = source.replace(/\r\n?/g, '\n').replace(/\n$/, '');
    while (this.offset < this.source.length) this.readTextAndTag();
    this.emit('end', '');
  }

  failAt(offset: number, problem: string): never {
    return fail(`Syntax error on line ${this.source.slice(0, offset).split('\n').length}: ${problem}`);
  }

  private emit(kind: Token['kind'], text: string): void {
    this.tokens.push({ kind, text: ownCopy(text), offset: this.offset });
  }

  private consume(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.source);
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  private readTextAndTag(): void {
    const start = this.offset;
    const tag = this.consume(TAG_START);
    if (!tag) {
      this.emit('text', this.source.slice(start));
      this.offset = this.source.length;
      return;
    }
    const [, kind, sign] = tag;
    this.emitText(start, tag.index, sign || (kind === '{' ? '+' : ''));
    if (kind === '#') this.trimAfterTag((this.consume(COMMENT_END) ?? this.failAt(tag.index, 'unclosed comment'))[1]);
    else if (kind === '{') this.trimAfterTag(this.readTag('{{', PRINT_END, '}}') || '+');
    else if (!this.readRaw()) this.trimAfterTag(this.readTag('{%', BLOCK_END, '%}'));
  }

  /** The sign of the tag that follows is `-` to drop all whitespace, `+` to keep it, or empty to drop indentation. */
  private emitText(start: number, end: number, sign: string): void {
    let text = this.source.slice(start, end);
    const bare = skipSpaceBack(text);
    if (sign === '-') text = text.slice(0, bare);
    if (sign === '') {
      const lineStart = text.lastIndexOf('\n') + 1;
      const startsLine = lineStart > 0 || start === 0 || this.source[start - 1] === '\n';
      if (startsLine && bare <= lineStart) text = text.slice(0, lineStart);
    }
    if (text) this.emit('text', text);
  }

  private trimAfterTag(sign: string): void {
    if (sign === '-') this.offset = skipSpace(this.source, this.offset);
    else if (sign === '' && this.source[this.offset] === '\n') this.offset++;
  }

  private readRaw(): boolean {
    const opening = this.consume(RAW_START);
    if (!opening) return false;
    this.trimAfterTag(opening[1] || '+');
    const start = this.offset;
    const closing = this.consume(RAW_END) ?? this.failAt(start, 'unclosed raw block');
    this.emitText(start, closing.index, closing[1]);
    this.trimAfterTag(closing[2]);
    return true;
  }

  /** Returns the sign before the closing delimiter. */
  private readTag(opening: string, end: RegExp, closing: string): string {
    this.emit('symbol', opening);
    for (let openBraces = 0; ;) {
      this.offset = skipSpace(this.source, this.offset);
      const ending = openBraces === 0 && this.consume(end);
      if (ending) {
        this.emit('symbol', closing);
        return ending[1];
      }
      const text = this.readToken(closing);
      if (text === '{') openBraces++;
      if (text === '}') openBraces--;
    }
  }

  private readToken(closing: string): string {
    for (const [kind, pattern] of TOKEN_PATTERNS) {
      const match = this.consume(pattern);
      if (!match) continue;
      this.emit(kind, match[0]);
      return match[0];
    }
    const [found] = this.source.slice(this.offset, this.offset + 2);
    return this.failAt(this.offset, found ? `unexpected character ${found}` : `missing '${closing}'`);
  }
}
