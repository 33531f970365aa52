import { fail, unsupported } from '../../python/errors';
import { charge, nestedCall } from '../../python/meter';
import { repr } from '../../python/repr';
import { type Keywords, PyObject, Tuple, Undefined, type Value } from '../../python/values';
import { forEachChild, type Node, type Routine } from '../syntax/tree';
import { type Context, inScope, metered } from './context';
import { compileExpression } from './expressions';
import { type Frame, Output, Scope } from './scope';

const IMPLICIT_PARAMETERS = ['caller', 'kwargs', 'varargs'];
const NO_CALLER = new Undefined('No caller defined');

class Macro extends PyObject {
  readonly typeName = 'Macro';

  constructor(
    private readonly name: string | null,
    override readonly call: (args: readonly Value[], keywords?: Keywords) => string,
  ) {
    super();
  }

  override repr(): string {
    return `<Macro ${this.name === null ? 'anonymous' : repr(this.name)}>`;
  }

  override attribute(name: string): Value | undefined {
    if (/^(arguments|catch_kwargs|catch_varargs|(explicit_)?caller)$/.test(name)) unsupported(`a macro's '${name}'`);
    return name === 'name' ? this.name : undefined;
  }
}

/** For each implicit parameter that a body mentions, whether it reads the name before it assigns it. */
type Mentions = Map<string, boolean>;
// Without this, nested macros would be searched once for each macro around them.
const mentionsByRoutine = new WeakMap<Routine, Mentions>();

function mentionsOf(routine: Routine): Mentions {
  const known = mentionsByRoutine.get(routine);
  if (known) return known;
  const mentions: Mentions = new Map();
  const note = (name: string, isRead: boolean) => {
    if (IMPLICIT_PARAMETERS.includes(name) && !mentions.has(name)) mentions.set(name, isRead);
  };
  const visit = (node: Node) => {
    if (node.type === 'name' || node.type === 'store' || node.type === 'parameter')
      note(node.name, node.type === 'name');
    if (node.type !== 'routine') return forEachChild(node, visit);
    node.parameters.forEach(visit);
    for (const [name, isRead] of mentionsOf(node)) note(name, isRead);
  };
  routine.body.forEach(visit);
  mentionsByRoutine.set(routine, mentions);
  return mentions;
}

/** Gives the values of `names` and then of `implicit`, with `undefined` for those that the call left out. */
function argumentBinder(label: string, names: string[], implicit: string[]) {
  return (args: readonly Value[], keywords?: Keywords): (Value | undefined)[] => {
    charge(names.length + (keywords ? 4 + 2 * keywords.size : 0));
    const unused = keywords && new Map(keywords);
    const take = (name: string) => {
      const value = unused?.get(name);
      unused?.delete(name);
      return value;
    };
    const values = names.map((name, index) => (index < args.length ? args[index] : take(name)));
    for (const name of implicit) {
      if (name === 'caller') values.push(take(name) ?? NO_CALLER);
      else values.push(name === 'kwargs' ? (unused ?? new Map()) : new Tuple(args.slice(names.length)));
    }
    if (unused?.size && !implicit.includes('kwargs'))
      fail(`${label} takes no keyword argument '${[...unused.keys()][0]}'`);
    if (args.length > names.length && !implicit.includes('varargs')) {
      fail(`${label} takes not more than ${names.length} argument(s)`);
    }
    return values;
  };
}

export function compileRoutine(routine: Routine, name: string | null, context: Context): (frame: Frame) => Macro {
  const { parameters } = routine;
  const names = parameters.map((parameter) => parameter.name);
  const mentions = mentionsOf(routine);
  if (mentions.get('caller') && parameters.some((parameter) => parameter.name === 'caller' && !parameter.fallback)) {
    fail("A parameter named 'caller' needs a default");
  }
  const implicit = IMPLICIT_PARAMETERS.filter((special) => mentions.get(special) && !names.includes(special));
  const bind = argumentBinder(`Macro '${name ?? 'caller'}'`, names, implicit);

  const scope = new Scope(context.scope, [...names, ...implicit], [...parameters, ...routine.body]);
  const inner = inScope(context, scope, false);
  const defaults = parameters.map(({ name, fallback }) => {
    if (fallback) return metered(inner, (own) => compileExpression(fallback, own));
    const missing = new Undefined(`Parameter '${name}' was not provided`);
    return () => missing;
  });
  const body = context.compileBlock(routine.body, inner);

  const invoke = (outer: Frame, values: (Value | undefined)[]) => {
    const frame = scope.enter(scope.open(outer, new Output()));
    for (let slot = 0; slot < values.length; slot++) frame.slots[slot] = values[slot];
    for (let slot = 0; slot < defaults.length; slot++) {
      if (values[slot] === undefined) frame.slots[slot] = defaults[slot](frame);
    }
    body.run(frame);
    return frame.output.text;
  };
  context.cost.steps += 2;
  return (outer) => new Macro(name, (args, keywords) => nestedCall(() => invoke(outer, bind(args, keywords))));
}
