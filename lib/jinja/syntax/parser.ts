import { fail, unsupported } from '../../python/errors';
import { ExpressionParser, literal, NAMED_CONSTANTS } from './expression-parser';
import { TokenStream } from './token-stream';
import type { Expression, NodeOf, Routine, Statement, Target } from './tree';

/** Compiling has no budget, so this bounds its time. Long chat templates have about 20,000 characters. */
const MAX_SOURCE_LENGTH = 128 * 1024;
const UNSUPPORTED_TAGS = ['autoescape', 'block', 'extends', 'from', 'import', 'include'];

export function parse(source: string): Statement[] {
  if (source.length > MAX_SOURCE_LENGTH) fail(`The template is longer than ${MAX_SOURCE_LENGTH} characters`);
  return new StatementParser(new TokenStream(source)).statements([]);
}

class StatementParser {
  private readonly expressions: ExpressionParser;
  private openLoops = 0;

  constructor(private readonly tokens: TokenStream) {
    this.expressions = new ExpressionParser(tokens);
  }

  /** Stops before the name of one of the `ends` tags, or at the end of the template if there are none. */
  statements(ends: string[]): Statement[] {
    const { tokens } = this;
    const body: Statement[] = [];
    while (tokens.peek().kind !== 'end') {
      if (tokens.accept('{{')) {
        body.push({ type: 'print', value: this.expressions.sequence() });
        tokens.expect('}}');
      } else if (tokens.accept('{%')) {
        if (ends.some((end) => tokens.at(end))) return body;
        body.push(this.statement(tokens.name()));
        tokens.expect('%}');
      } else body.push({ type: 'print', value: literal(tokens.next().text) });
    }
    return ends.length > 0 ? tokens.unexpected(`'${ends[0]}'`) : body;
  }

  private body(...ends: string[]): Statement[] {
    this.tokens.accept(':');
    this.tokens.expect('%}');
    return this.tokens.nested(() => this.statements(ends));
  }

  private closedBody(end: string): Statement[] {
    const body = this.body(end);
    this.tokens.next();
    return body;
  }

  private otherwise(end: string): Statement[] {
    return this.tokens.next().text === 'else' ? this.closedBody(end) : [];
  }

  private statement(tag: string): Statement {
    switch (tag) {
      case 'if':
        return this.condition();
      case 'for':
        return this.loop();
      case 'set':
        return this.assignment();
      case 'with':
        return this.withBlock();
      case 'filter':
        return this.capture(this.expressions.filter({ type: 'captured' }), 'endfilter');
      case 'macro':
        return { type: 'macro', name: this.variableName(), routine: this.routine(this.parameters(), 'endmacro') };
      case 'call':
        return this.callBlock();
      case 'generation':
        return { type: tag, routine: this.routine([], 'endgeneration') };
      case 'print':
        return { type: tag, value: this.expressions.expression() };
      case 'break':
      case 'continue':
        return { type: tag };
    }
    return UNSUPPORTED_TAGS.includes(tag) ? unsupported(`the '${tag}' tag`) : this.tokens.fail(`unknown tag '${tag}'`);
  }

  private subject(): Expression {
    return this.expressions.sequence(() => this.expressions.disjunction());
  }

  private condition(): Statement {
    const branches: NodeOf<'branch'>[] = [];
    do branches.push({ type: 'branch', test: this.subject(), body: this.body('endif', 'elif', 'else') });
    while (this.tokens.accept('elif'));
    return { type: 'if', branches, otherwise: this.otherwise('endif') };
  }

  private loop(): Statement {
    this.openLoops++;
    const target = this.targets(false);
    this.tokens.expect('in');
    const items = this.subject();
    const test = this.tokens.accept('if') && this.expressions.expression();
    const recursive = this.tokens.accept('recursive') !== undefined;
    const body = this.body('endfor', 'else');
    const otherwise = this.otherwise('endfor');
    this.openLoops--;
    return { type: 'for', target, items, body, otherwise, test, recursive };
  }

  private assignment(): Statement {
    const target = this.targets(true);
    if (this.tokens.accept('=')) return { type: 'set', target, value: this.expressions.sequence() };
    return { target, ...this.capture({ type: 'captured' }, 'endset') };
  }

  private capture(first: Expression, end: string): NodeOf<'capture'> {
    let value = first;
    while (this.tokens.accept('|')) value = this.expressions.filter(value);
    return { type: 'capture', body: this.closedBody(end), value };
  }

  private withBlock(): Statement {
    const targets: Target[] = [];
    const values: Expression[] = [];
    while (!this.tokens.at('%}')) {
      if (targets.length > 0) this.tokens.expect(',');
      targets.push(this.targets(false));
      this.tokens.expect('=');
      values.push(this.expressions.expression());
    }
    return { type: 'with', targets, values, body: this.closedBody('endwith') };
  }

  private callBlock(): Statement {
    const parameters = this.tokens.at('(') ? this.parameters() : [];
    const call = this.expressions.expression();
    if (call.type !== 'call') return this.tokens.fail("expected a call after 'call'");
    return { type: 'call-block', call, routine: this.routine(parameters, 'endcall') };
  }

  private routine(parameters: Routine['parameters'], end: string): Routine {
    return { type: 'routine', parameters, body: this.closedBody(end) };
  }

  private parameters(): Routine['parameters'] {
    const names = new Set<string>();
    let needsDefault = false;
    const parameter = (): NodeOf<'parameter'> => {
      const name = this.variableName();
      const fallback = this.tokens.accept('=') && this.expressions.expression();
      if (names.has(name)) this.tokens.fail(`parameter '${name}' is repeated`);
      if (needsDefault && !fallback) this.tokens.fail(`parameter '${name}' needs a default, as it follows one`);
      names.add(name);
      needsDefault = fallback !== undefined;
      return { type: 'parameter', name, fallback };
    };
    this.tokens.expect('(');
    return this.tokens.separated(')', parameter, false);
  }

  private variableName(): string {
    const name = this.tokens.name();
    return NAMED_CONSTANTS.has(name) ? this.tokens.fail(`cannot assign to '${name}'`) : name;
  }

  private targets(allowFields: boolean): Target {
    const targets = [this.target(allowFields)];
    if (!this.tokens.at(',')) return targets[0];
    while (this.tokens.accept(',') && !this.tokens.at(')') && !this.tokens.at('%}')) {
      targets.push(this.target(allowFields));
    }
    return { type: 'unpack', targets };
  }

  private target(allowFields: boolean): Target {
    if (this.tokens.accept('(')) {
      const inner = this.tokens.nested(() => this.targets(false));
      this.tokens.expect(')');
      return inner;
    }
    const name = this.variableName();
    if (allowFields && this.tokens.accept('.')) {
      return { type: 'field', namespace: { type: 'name', name }, name: this.tokens.name() };
    }
    if (name === 'loop' && this.openLoops > 0) this.tokens.fail("cannot assign to 'loop' inside a loop");
    return { type: 'store', name };
  }
}
