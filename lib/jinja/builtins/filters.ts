import { ownAttribute } from '../python/attributes';
import { truthy } from '../python/compare';
import { unpack } from '../python/iteration';
import { toJson } from '../python/json';
import { expectInt } from '../python/numbers';
import { type Builtin, builtin, tableOf } from '../python/signature';
import { repeat } from '../python/strings';
import { expectText, textOf, Undefined, type Value } from '../python/values';
import { NUMBER_FILTERS } from './number-filters';
import { nameOf } from './registry';
import { SEQUENCE_FILTERS } from './sequence-filters';
import { STREAM_FILTERS } from './stream-filters';
import { TEXT_FILTERS } from './text-filters';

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
  const usual = [indent === null ? ', ' : ',', ': '];
  const [itemSeparator, keySeparator] = separators === null ? usual : unpack(separators, 2).map(expectText);
  // Python does not look at the indent when it is given a string.
  const isFlat = indent === null || textOf(value) !== undefined;
  return toJson(value, {
    asciiOnly: truthy(ascii),
    sortKeys: truthy(sort),
    indent: isFlat ? null : (textOf(indent) ?? repeat(' ', expectInt(indent))),
    itemSeparator,
    keySeparator,
  });
}

export const FILTERS = tableOf<Builtin>({
  ...NUMBER_FILTERS,
  ...SEQUENCE_FILTERS,
  ...STREAM_FILTERS,
  ...TEXT_FILTERS,
  attr: builtin('name', (value, name) => {
    const found = ownAttribute(value, nameOf(expectText(name)));
    return found === undefined ? new Undefined('The object has no such attribute') : found;
  }),
  d: withDefault,
  default: withDefault,
  tojson: builtin('ensure_ascii? indent? separators? sort_keys?', tojson),
});
