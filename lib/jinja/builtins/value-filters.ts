import { ownAttribute } from '../../python/attributes';
import { truthy } from '../../python/compare';
import { unpack } from '../../python/iteration';
import { DEFAULT_STYLE, dumps, UNICODE_STYLE } from '../../python/json-dumps';
import { expectInt } from '../../python/numbers';
import { type Builtin, builtin } from '../../python/signature';
import { repeat } from '../../python/strings';
import { expectText, textOf, Undefined, type Value } from '../../python/values';
import { nameOf } from './selectors';

const withDefault = builtin('default_value? boolean?', (value, fallback = '', whenFalse = false) =>
  value instanceof Undefined || (truthy(whenFalse) && !truthy(value)) ? fallback : value,
);

/** transformers replaces Jinja2's filter with this one. */
function tojson(
  value: Value,
  ascii: Value = false,
  indent: Value = null,
  separators: Value = null,
  sort: Value = false,
) {
  if (indent === null && separators === null && !truthy(sort))
    return dumps(value, truthy(ascii) ? DEFAULT_STYLE : UNICODE_STYLE);
  const usual = [indent === null ? ', ' : ',', ': '];
  const [itemSeparator, keySeparator] = separators === null ? usual : unpack(separators, 2).map(expectText);
  // Python does not look at the indent when it is given a string.
  const isFlat = indent === null || textOf(value) !== undefined;
  return dumps(value, {
    asciiOnly: truthy(ascii),
    sortKeys: truthy(sort),
    indent: isFlat ? null : (textOf(indent) ?? repeat(' ', expectInt(indent))),
    itemSeparator,
    keySeparator,
  });
}

export const VALUE_FILTERS: Record<string, Builtin> = {
  attr: builtin('name', (value, name) => {
    const found = ownAttribute(value, nameOf(expectText(name)));
    return found === undefined ? new Undefined('The object has no such attribute') : found;
  }),
  d: withDefault,
  default: withDefault,
  tojson: builtin('ensure_ascii? indent? separators? sort_keys?', tojson),
};
