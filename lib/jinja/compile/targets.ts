import { fail } from '../../python/errors';
import { unpack } from '../../python/iteration';
import { Namespace, type Value } from '../../python/values';
import type { Target } from '../syntax/tree';
import type { Context } from './context';
import { compileExpression } from './expressions';
import type { Frame } from './scope';

export type Assign = (frame: Frame, value: Value) => void;

export function namesOf(target: Target): string[] {
  if (target.type === 'unpack') return target.targets.flatMap(namesOf);
  return target.type === 'store' ? [target.name] : [];
}

export function compileTarget(target: Target, context: Context): Assign {
  context.cost.steps += target.type === 'store' ? 1 : 2;
  switch (target.type) {
    case 'store': {
      const slot = context.scope.slotOf(target.name);
      return (frame, value) => {
        frame.slots[slot] = value;
      };
    }
    case 'field': {
      const owner = compileExpression(target.namespace, context);
      return (frame, value) => {
        const namespace = owner(frame);
        if (!(namespace instanceof Namespace))
          fail(`Cannot assign attribute '${target.name}' on a non-namespace object`);
        namespace.set(target.name, value);
      };
    }
    case 'unpack': {
      const parts = target.targets.map((part) => compileTarget(part, context));
      return (frame, value) => {
        const items = unpack(value, parts.length);
        for (let index = 0; index < parts.length; index++) parts[index](frame, items[index]);
      };
    }
  }
}
