// Reads of a variable and of its attributes, which are most of what a chat template does. A call of a closure costs more
// than such a read, so the usual ones take a single call.
import { Attribute } from '../../python/attributes';
import { equals } from '../../python/compare';
import { Undefined, type Value } from '../../python/values';
import type { Expression } from '../syntax/tree';
import type { Context, Evaluate } from './context';
import type { Frame } from './scope';

/** A variable in the frame at hand. */
class Local {
  constructor(
    private readonly slot: number,
    private readonly missing: Undefined,
  ) {}

  in(frame: Frame): Value {
    const value = frame.slots[this.slot];
    return value === undefined ? this.missing : value;
  }
}

function resolve(name: string, context: Context): Local | Evaluate {
  const [read, cost, slot] = context.scope.reader(name);
  const missing = new Undefined(`'${name}' is undefined`);
  context.cost.steps += cost;
  context.scope.reads++;
  if (slot !== undefined) return new Local(slot, missing);
  return (frame) => {
    const value = read(frame);
    return value === undefined ? missing : value;
  };
}

const isText = (value: Value, text: string) => (typeof value === 'string' ? value === text : equals(value, text));

/** The expression compiler hands itself in, as it does for calls. */
export function readCompilers(compileExpression: (node: Expression, context: Context) => Evaluate) {
  function compileObject(node: Expression, context: Context) {
    if (node.type !== 'name') return compileExpression(node, context);
    context.cost.steps++;
    return resolve(node.name, context);
  }

  function compileName(name: string, context: Context): Evaluate {
    const variable = resolve(name, context);
    return variable instanceof Local ? (frame) => variable.in(frame) : variable;
  }

  function compileAttribute(node: Expression, name: string, context: Context): Evaluate {
    const object = compileObject(node, context);
    const attribute = new Attribute(name);
    if (object instanceof Local) return (frame) => attribute.of(object.in(frame));
    return (frame) => attribute.of(object(frame));
  }

  /** `node == text`, as in `message.role == 'user'`; or with `isEqual` false, `node != text`. */
  function compileIsText(node: Expression, text: string, isEqual: boolean, context: Context): Evaluate {
    context.cost.steps += 1 + (text.length >> 5);
    if (node.type !== 'attribute') {
      const value = compileExpression(node, context);
      return (frame) => isText(value(frame), text) === isEqual;
    }
    context.cost.steps++;
    const object = compileObject(node.object, context);
    const attribute = new Attribute(node.name);
    if (object instanceof Local) return (frame) => isText(attribute.of(object.in(frame)), text) === isEqual;
    return (frame) => isText(attribute.of(object(frame)), text) === isEqual;
  }

  return { compileName, compileAttribute, compileIsText };
}
