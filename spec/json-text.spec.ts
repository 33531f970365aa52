import * as fc from 'fast-check';
import { findJsonFault } from '../lib/json-text';

// ^ marks the fault, and is no part of the text.
test.each([
  ['[1, 2^,\r\n]', 'no comma'],
  ['{"a": 1,\r\n "b": ^None}', 'true, false and null'],
  ["{^'a': 1}", 'straight double quotes'],
  ['{"a": "b^”\n}', 'straight double quotes'],
  ['{^a: 1}', 'a is not JSON'],
  ['{"a":^\u00a01}', 'unusual space'],
  ['{"a": 1\n\n  ^"b": 2}', 'comma or a closing bracket'],
  ['{"a": ^"line\nbreak"}', 'does not end on its line'],
  ['{"a": ^"C:\\Users"}', 'backslash'],
  ['[1 ^// one\n]', 'no comments'],
  ['{"a": [1^', 'closing \\] is missing'],
  ['{}\n^{}', 'More follows'],
  ['^', 'value is missing'],
])('finds the fault in %j', (marked, reason) => {
  const lines = marked.slice(0, marked.indexOf('^')).split('\n');
  expect(findJsonFault(marked.replace('^', ''))).toEqual({
    offset: marked.indexOf('^'),
    line: lines.length,
    column: lines.at(-1).length + 1,
    reason: expect.stringMatching(reason),
  });
});

test('deep nesting does not overflow the stack', () => {
  expect(findJsonFault('['.repeat(100_000)).reason).toMatch('too deeply');
});

test('whatever JSON.parse refuses has a reason', async () => {
  const part = fc.constantFrom(...'{}[]:,"\\-+.e01u \t\n\r\v\f\u2028\ufeff/', 'true', '"a"', '"a":');
  const hasReason = (text) => {
    try {
      JSON.parse(text);
    } catch {
      expect(findJsonFault(text).reason).not.toBe('It cannot be read.');
    }
  };
  await fc.assert(fc.property(fc.string({ unit: part, maxLength: 6 }), hasReason), { seed: 17, numRuns: 3000 });
});
