import * as fc from 'fast-check';
import { ExactJson } from '../../lib/api/exact-json';
import { Float, toMap } from '../../lib/python/data';
import { loads } from '../../lib/python/json-loads';
import { BUDGET, bodyOf } from '../chat/helpers';

const exactJson = (text) => new ExactJson(bodyOf(text), BUDGET);

// Each arbitrary is a pair of JSON source and the value that it was written from.
const space = fc.constantFrom('', ' ', '\n\t');
const escapeAll = (text) =>
  `"${text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
const string = fc
  .tuple(fc.string({ unit: fc.constantFrom(...'01nsk"\\\0\x7f:,{]Né'), maxLength: 3 }), fc.boolean())
  .map(([text, escaped]) => [escaped ? escapeAll(text) : JSON.stringify(text), text]);
const scalar = fc.oneof(
  string,
  fc.constantFrom(['null', null], ['true', true], ['false', false], ['0.25', 0.25], ['1e-7', 1e-7]),
  fc.integer().map((whole) => [`${whole}`, whole]),
  fc.integer().map((whole) => [`${whole}.0`, new Float(whole)]),
  fc.nat(99).map((whole) => [`${whole}E+2`, new Float(whole * 100)]),
  fc.bigInt(2n ** 53n, 2n ** 90n).map((big) => [`${big}`, big]),
);
const { dict } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, tie('list'), tie('dict')),
  list: fc
    .array(tie('value'), { maxLength: 3 })
    .map((items) => [`[${items.map(([source]) => source)}]`, items.map(([, value]) => value)]),
  dict: fc
    .array(fc.tuple(string, space, tie('value')), { maxLength: 4 })
    .map((members) => [
      `{${members.map(([[key], gap, [source]]) => `${key}${gap}:${gap}${source}${gap}`)}}`,
      new Map(members.map(([[, key], , [, value]]) => [key, value])),
    ]),
}));

/** Spells out key order, which `toEqual` ignores. */
function ordered(value) {
  if (Array.isArray(value)) return value.map(ordered);
  if (value instanceof Float) return { float: value.value };
  if (typeof value !== 'object' || value === null) return value;
  return { entries: ordered(value instanceof Map ? [...value] : Object.entries(value)) };
}

describe('ExactJson', () => {
  it('reads back what was written, in a body and as text', async () => {
    await fc.assert(
      fc.property(dict, dict, space, ([source, written], [other], gap) => {
        const text = `${gap}{"a":[${other}],"z":${other},${gap}"a"${gap}:[0,${source}],"y":${other}}${gap}`;
        const json = exactJson(text);
        expect(ordered(json.dict(JSON.parse(text).a[1], ['a', 1]))).toEqual(ordered(written));
        expect(ordered(loads(source, 128))).toEqual(ordered(written));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('reads an escaped key right after one that begins as its source does', () => {
    for (const [source, key] of [
      ['caf\\\\', 'caf\\'],
      ['caf\\u00e9', 'café'],
      ['\\\\', '\\'],
      ['\\n', '\n'],
    ]) {
      const text = `{"a":{"b":"","${source}":""}}`;
      const { a } = JSON.parse(text);
      const json = exactJson(text);
      expect([...toMap(json.dict(a, ['a'])).keys()]).toEqual(['b', key]);
      expect([...toMap(loads(text.slice(5, -1), 128)).keys()]).toEqual(['b', key]);
    }
  });

  it('accepts no text that JSON.parse refuses', async () => {
    const token = fc.constantFrom(...'{}[]:,"\\-.e0 ', '1.0', '"1"', '"a":', '-0', '1e2');
    await fc.assert(
      fc.property(fc.array(token, { maxLength: 6 }), (tokens) => {
        const text = `{"k":1,${tokens.join('')}}`;
        const isRead = loads(text, 128) !== undefined;
        if (isRead) expect(() => JSON.parse(text)).not.toThrow();
        else expect(() => JSON.parse(text)).toThrow();
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  it('makes no copy of what JSON.parse got right', () => {
    const text = '{"a":{"n":1,"s":"1.0"},"temperature":1.0}';
    const { a } = JSON.parse(text);
    expect(exactJson(text).dict(a, ['a'])).toBe(a);
  });
});
