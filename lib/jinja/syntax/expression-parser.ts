import { ownCopy } from '../../history/v8-strings';
import type { ComparisonOperator } from '../../python/compare';
import { unsupported } from '../../python/errors';
import { makeFloat } from '../../python/numbers';
import { decodeInteger, decodeString } from './literals';
import type { TokenStream } from './token-stream';
import type { Arguments, Constant, Expression, NodeOf } from './tree';

export const NAMED_CONSTANTS = new Map<string, Constant>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
/** From the loosest to the tightest. Unlike Python's, Jinja2's `**` groups from the left. */
const ARITHMETIC_LEVELS: NodeOf<'binary'>['operator'][][] = [['+', '-'], ['~'], ['*', '/', '//', '%'], ['**']];

export const literal = (value: Constant): Expression => ({ type: 'literal', value });
const positionalOnly = (...positional: Expression[]): Arguments => ({ type: 'arguments', positional, keywords: [] });

export class ExpressionParser {
  constructor(private readonly tokens: TokenStream) {}

  /** One expression, or a tuple without parentheses. */
  sequence(read = () => this.expression()): Expression {
    const items = [read()];
    if (!this.tokens.at(',')) return items[0];
    while (this.tokens.accept(',') && !['}}', '%}', ')'].some((end) => this.tokens.at(end))) items.push(read());
    return { type: 'tuple', items };
  }

  expression(): Expression {
    return this.tokens.nested(() => {
      let value = this.disjunction();
      while (this.tokens.accept('if')) {
        const test = this.disjunction();
        value = { type: 'conditional', test, value, otherwise: this.tokens.accept('else') && this.expression() };
      }
      return value;
    });
  }

  /** An expression that leaves a following `if` to its statement. */
  disjunction(): Expression {
    return this.chain(['or'], () => this.chain(['and'], () => this.negation()));
  }

  filter(operand: Expression): Expression {
    const name = this.dottedName();
    return { type: 'filter', operand, name, args: this.tokens.accept('(') ? this.arguments() : positionalOnly() };
  }

  private chain(operators: NodeOf<'binary'>['operator'][], read: () => Expression): Expression {
    for (let left = read(); ;) {
      const operator = this.tokens.accept(...operators);
      if (!operator) return left;
      left = { type: 'binary', operator, left, right: read() };
    }
  }

  private negation(): Expression {
    if (this.tokens.accept('not')) return { type: 'unary', operator: 'not', operand: this.negation() };
    const operands = [this.arithmetic(0)];
    const operators: ComparisonOperator[] = [];
    for (let operator = this.comparisonOperator(); operator; operator = this.comparisonOperator()) {
      operators.push(operator);
      operands.push(this.arithmetic(0));
    }
    return operators.length > 0 ? { type: 'compare', operands, operators } : operands[0];
  }

  private comparisonOperator(): ComparisonOperator | undefined {
    const negated = this.tokens.at('in', 1) && this.tokens.accept('not');
    const operator = this.tokens.accept('==', '!=', '<', '<=', '>', '>=', 'in');
    return negated ? 'not in' : operator;
  }

  private arithmetic(level: number): Expression {
    if (level < ARITHMETIC_LEVELS.length) return this.chain(ARITHMETIC_LEVELS[level], () => this.arithmetic(level + 1));
    for (let value = this.signed(); ;) {
      if (this.tokens.accept('|')) value = this.filter(value);
      else if (this.tokens.accept('is')) value = this.test(value);
      else if (this.tokens.accept('(')) value = { type: 'call', callee: value, args: this.arguments() };
      else return value;
    }
  }

  private signed(): Expression {
    const operator = this.tokens.accept('-', '+');
    return operator ? { type: 'unary', operator, operand: this.signed() } : this.postfixed();
  }

  private postfixed(): Expression {
    for (let object = this.primary(); ;) {
      if (this.tokens.accept('.')) object = this.member(object);
      else if (this.tokens.accept('[')) object = this.subscript(object);
      else if (this.tokens.accept('(')) object = { type: 'call', callee: object, args: this.arguments() };
      else return object;
    }
  }

  private primary(): Expression {
    const { tokens } = this;
    switch (tokens.peek().kind) {
      case 'name': {
        const name = tokens.name();
        const constant = NAMED_CONSTANTS.get(name);
        return constant === undefined ? { type: 'name', name } : literal(constant);
      }
      case 'string': {
        let text = '';
        while (tokens.peek().kind === 'string') text += decodeString(tokens.next().text);
        return literal(ownCopy(text));
      }
      case 'integer':
        return literal(decodeInteger(tokens.next().text));
      case 'float':
        return literal(makeFloat(Number(tokens.next().text.replaceAll('_', ''))));
    }
    if (tokens.accept('[')) return { type: 'list', items: tokens.separated(']', () => this.expression()) };
    if (tokens.accept('{')) return { type: 'dict', pairs: tokens.separated('}', () => this.pair()) };
    if (!tokens.accept('(')) tokens.unexpected('an expression');
    const inner: Expression = tokens.at(')') ? { type: 'tuple', items: [] } : this.sequence();
    tokens.expect(')');
    return inner;
  }

  private pair(): NodeOf<'pair'> {
    const key = this.expression();
    this.tokens.expect(':');
    return { type: 'pair', key, value: this.expression() };
  }

  private member(object: Expression): Expression {
    if (this.tokens.peek().kind === 'integer') return { type: 'item', object, key: this.primary() };
    return { type: 'attribute', object, name: this.tokens.name() };
  }

  private subscript(object: Expression): Expression {
    const subscripts = this.tokens.separated(']', () => this.bounds(), false);
    if (subscripts.some((bounds) => bounds.length > 1)) {
      return subscripts.length > 1
        ? unsupported('a slice in a tuple')
        : { type: 'slice', object, bounds: subscripts[0] };
    }
    const items = subscripts.flat();
    return { type: 'item', object, key: items.length === 1 ? items[0] : { type: 'tuple', items } };
  }

  private bounds(): Expression[] {
    const bounds = [this.tokens.at(':') ? literal(null) : this.expression()];
    while (bounds.length < 3 && this.tokens.accept(':')) {
      bounds.push([':', ',', ']'].some((end) => this.tokens.at(end)) ? literal(null) : this.expression());
    }
    return bounds;
  }

  private arguments(): Arguments {
    const args = positionalOnly();
    const names = new Set<string>();
    this.tokens.separated(')', () => {
      if (args.keywordSpread) this.tokens.fail('an argument follows a ** argument');
      if (this.tokens.accept('**')) args.keywordSpread = this.expression();
      else if (!args.spread && this.tokens.accept('*')) args.spread = this.expression();
      else if (this.tokens.at('=', 1)) args.keywords.push(this.keyword(names));
      else if (args.spread || names.size > 0) this.tokens.fail('a positional argument follows a keyword or * argument');
      else args.positional.push(this.expression());
    });
    return args;
  }

  private keyword(taken: Set<string>): NodeOf<'keyword'> {
    const name = this.tokens.name();
    if (taken.has(name)) this.tokens.fail(`keyword argument '${name}' is repeated`);
    taken.add(name);
    this.tokens.expect('=');
    return { type: 'keyword', name, value: this.expression() };
  }

  private dottedName(): string {
    let name = this.tokens.name();
    while (this.tokens.accept('.')) name += `.${this.tokens.name()}`;
    return name;
  }

  private test(operand: Expression): Expression {
    const operator = this.tokens.accept('not');
    const test: Expression = { type: 'test', operand, name: this.dottedName(), args: this.testArguments() };
    return operator ? { type: 'unary', operator, operand: test } : test;
  }

  private testArguments(): Arguments {
    if (this.tokens.accept('(')) return this.arguments();
    const { kind, text } = this.tokens.peek();
    if (text === 'is') this.tokens.fail("tests cannot be chained with 'is'");
    const hasArgument = kind === 'symbol' ? text === '[' || text === '{' : !['else', 'or', 'and'].includes(text);
    return hasArgument ? positionalOnly(this.postfixed()) : positionalOnly();
  }
}
