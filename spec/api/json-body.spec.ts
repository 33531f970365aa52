import * as fc from 'fast-check';
import { readIdList } from '../../lib/api/body/id-list';
import { parseBody, readModelName } from '../../lib/api/json-body';
import { BUDGET, bodyOf, read, thrownBy } from '../chat/helpers';
import { seeded } from '../support/hard-text';

const PADDING = `"padding":"${'.'.repeat(9000)}"`;
const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('"', '\\', '\\"', '],', `${'x'.repeat(70)}\\`));
const list = fc.array(fc.oneof(fc.dictionary(fc.constantFrom('role', 'model'), value), value), { maxLength: 4 });
const member = fc.tuple(
  fc.constantFrom('"messages"', '"tools"', '"m\\u0065ssages"', '"model"', '"tokens"'),
  fc.oneof(list, value, fc.array(fc.nat(2e9)), fc.array(fc.nat(20))),
  fc.constantFrom(0, 1),
);
const damage = fc.option(fc.tuple(fc.nat(), fc.constantFrom('', ...'"\\,:[]{} 1')));

it('reads a large body in parts as JSON.parse reads it whole, damaged or not', async () => {
  await fc.assert(
    fc.property(fc.array(member, { minLength: 1, maxLength: 4 }), damage, (members, change) => {
      let text = `{${members.map(([key, it, indent]) => `${key} : ${JSON.stringify(it, null, indent)}`)},`;
      const at = change && change[0] % text.length;
      if (change) text = (text.slice(0, at) + change[1] + text.slice(at + 1)).toWellFormed();
      text += `${PADDING}}`;
      const parse = () => parseBody(bodyOf(text), BUDGET).value;
      let expected;
      try {
        expected = JSON.parse(text);
      } catch {
        return void expect(thrownBy(parse).code).toBe('json_parse_error');
      }
      expect(JSON.stringify(parse())).toBe(JSON.stringify(expected));
      if (typeof expected.model === 'string')
        expect(readModelName(bodyOf(text), BUDGET)).toBe(expected.model || undefined);
    }),
    seeded(3000),
  );
});

it('parses no part of a body twice, and none for its model', () => {
  const body = bodyOf({ messages: Array(20).fill({ role: 'user', content: 'x'.repeat(1000) }), model: 'm' });
  const parse = jest.spyOn(JSON, 'parse');
  const parsed = () => parse.mock.calls.reduce((sum, [text]) => sum + text.length, 0);
  expect(readModelName(body, BUDGET)).toBe('m');
  expect(parsed()).toBeLessThan(100);
  expect(parseBody(body, BUDGET)).toBe(parseBody(body, BUDGET));
  expect(parsed()).toBeLessThan(body.bytes.length + 100);
  parse.mockRestore();
});

it.each([
  ['jsonValues', '{"a":[{},{}]}', '{"a":[{},{},{}]}', 5],
  ['jsonDepth', '{"a":[["[["]]}', '{"a":[[[]]]}', 3],
])('holds a body to %s', (limit, within, over, most) => {
  const budget = { ...BUDGET, limits: { ...BUDGET.limits, [limit]: most } };
  expect(parseBody(bodyOf(within), budget).value).toEqual(JSON.parse(within));
  expect(() => parseBody(bodyOf(over), budget)).toThrow(`limits.${limit}`);
});

it('reads a list of ids as JSON.parse does, or leaves it to that', async () => {
  const number = fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: 1, maxLength: 9 });
  const separator = fc.oneof(
    { arbitrary: fc.constantFrom(',', ', '), weight: 9 },
    fc.constantFrom(...' ,.-/:[é', ',,'),
  );
  let taken = 0;
  await fc.assert(
    fc.property(number, fc.array(fc.tuple(separator, number), { maxLength: 3 }), (first, rest) => {
      const list = `[${first}${rest.flat().join('')}]`;
      const bytes = Buffer.from(`{"tokens":${list}}`);
      const ids = readIdList(bytes, 10, bytes.length - 1);
      if (!ids) return void expect(list).not.toMatch(/^\[(0|[1-9]\d{0,6})(, ?(0|[1-9]\d{0,6}))*\]$/);
      expect(ids).toEqual(JSON.parse(list));
      taken++;
    }),
    seeded(3000),
  );
  expect(taken).toBeGreaterThan(500);
});

it.each([
  '\ufeff{"tokens": [1, 20],"skip_special_tokens":true}',
  '{"tokens":[3],"skip_special_tokens":true,"tokens":[1,20]}',
  '{"skip_special_tokens":true,"tokens":[ 1,20 ] }',
])('takes the ids out of %j', (text) => {
  expect(read('detokenize', text)).toEqual({ tokens: [1, 20], skipSpecialTokens: true });
});

it.each([
  ['{"tokens":[1,20],}', 'position 17'],
  ['{"tokens":[1,20],"skip_special_tokens":[]}', 'skip_special_tokens'],
])('still checks the rest of %j', (text, fault) => expect(() => read('detokenize', text)).toThrow(fault));
