// Pydantic reads some texts as numbers, and some texts and numbers as booleans, so vLLM takes `"max_tokens": "100"`.
import type { Path } from '../refusals';

const INTEGER = /^[+-]?\d+(?:_\d+)*(?:\.0+)?$/;
/** Pydantic's own limit. */
const MAX_INTEGER_LENGTH = 4300;
const TRUE = /^(?:1|t|true|y|yes|on)$/i;
const FALSE = /^(?:0|f|false|n|no|off)$/i;

function toInteger(value: unknown) {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string' || value.length > MAX_INTEGER_LENGTH || !INTEGER.test(value.trim())) return value;
  return Number(value.replaceAll('_', ''));
}

function toBoolean(value: unknown) {
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  return TRUE.test(String(value)) || (FALSE.test(String(value)) ? false : value);
}

/** Copies only what leads to a change. An index stands for every entry, so that one pass mends a whole list. */
function change(node: unknown, path: Path, depth: number, convert: (value: unknown) => unknown): unknown {
  if (depth === path.length) return convert(node);
  const step = path[depth];
  if (typeof step === 'number') {
    if (!Array.isArray(node)) return node;
    const entries = node.map((entry) => change(entry, path, depth + 1, convert));
    return entries.some((entry, index) => entry !== node[index]) ? entries : node;
  }
  const member = (node as Record<string, unknown> | null | undefined)?.[step];
  const changed = change(member, path, depth + 1, convert);
  return changed === member ? node : { ...(node as object), [step]: changed };
}

/** The body with the field at `path` as one of `types`; the same body if Pydantic would not read it so. */
export function coerce(body: unknown, path: Path, types: string[]): unknown {
  if (types.includes('integer')) return change(body, path, 0, toInteger);
  return types.includes('boolean') ? change(body, path, 0, toBoolean) : body;
}
