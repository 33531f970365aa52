import * as fc from 'fast-check';
import { JsonWriter } from '../../lib/api/json-writer';
import { IdRuns } from '../../lib/engine/runs';
import { seeded } from '../support/hard-text';

const id = fc.oneof(fc.nat(1100), fc.nat(1_100_000), fc.nat(2 ** 32 - 1), fc.constantFrom(999, 1000, 999_999, 1e6));

const bytesOf = (json) => (Array.isArray(json) ? Buffer.from(json.join(''), 'ascii') : json);

it('writes bytes as the string that they decode to', async () => {
  const bytes = fc.oneof(
    fc.uint8Array(),
    ...['binary-ascii', 'grapheme'].map((unit) => fc.string({ unit, maxLength: 2000, size: 'max' })),
  );
  await fc.assert(
    fc.property(bytes, (content) => {
      const json = new JsonWriter(0);
      json.utf8(Buffer.from(content));
      expect(bytesOf(json.finish())).toEqual(Buffer.from(JSON.stringify(Buffer.from(content).toString())));
    }),
    seeded(300),
  );
});

it('escapes a long text across its blocks', () => {
  for (const text of ['\0'.repeat(20_000), 'é"\n\\\x1f中 plain'.repeat(9000)]) {
    const json = new JsonWriter(0);
    json.utf8(Buffer.from(text));
    expect(bytesOf(json.finish()).toString() === JSON.stringify(text)).toBe(true);
  }
});

it('writes what JSON.stringify does', async () => {
  await fc.assert(
    fc.property(fc.array(fc.array(id)), fc.array(fc.string({ unit: 'binary' }), { minLength: 1 }), (lists, pieces) => {
      const pieceOf = (it) => pieces[it % pieces.length];
      const json = new JsonWriter(0);
      json.list(lists, (ids) => json.ids(IdRuns.of(Uint32Array.from(ids))));
      json.list(lists, (ids) => json.strings(Uint32Array.from([...ids, ...ids]), pieceOf));
      const strings = lists.map((ids) => [...ids, ...ids].map(pieceOf));
      expect(bytesOf(json.finish()).toString()).toBe(JSON.stringify(lists) + JSON.stringify(strings));
    }),
    seeded(300),
  );
});

it('writes kept runs again, whatever stands around them and however large the reply', async () => {
  const ids = fc.oneof(
    { arbitrary: fc.array(id), weight: 9 },
    fc.nat(40_000).map((length) => Array.from({ length }, (_, at) => at)),
  );
  const runs = fc.array(fc.record({ ids, written: fc.constantFrom(null, undefined) }), { maxLength: 8 });
  const around = fc.constantFrom('plain', 'é中', 'x'.repeat(1_100_000));
  await fc.assert(
    fc.property(runs, around, around, (given, before, after) => {
      const kept = new IdRuns(given.map(({ ids, written }) => ({ ids: Uint32Array.from(ids), written })));
      const expected = [before, given.flatMap(({ ids }) => ids), after].map((part) => JSON.stringify(part)).join('');
      for (const _reply of ['first', 'second']) {
        const json = new JsonWriter(0);
        json.value(before);
        json.ids(kept);
        json.value(after);
        expect(bytesOf(json.finish()).toString() === expected).toBe(true);
      }
    }),
    seeded(100),
  );
});

it('writes every id of any real vocabulary, and those beyond', () => {
  const ids = Uint32Array.from({ length: 410_000 }, (_, at) => at);
  const json = new JsonWriter(0);
  json.ids(IdRuns.of(ids));
  expect(bytesOf(json.finish()).toString() === JSON.stringify([...ids])).toBe(true);
});

it('leaves a finished reply alone when it writes the next', () => {
  const texts = ['plain', 'é', 'a third'];
  const replies = texts.map((text) => {
    const json = new JsonWriter(0);
    json.value(text);
    return json.finish();
  });
  expect(replies.map((reply) => JSON.parse(bytesOf(reply).toString()))).toEqual(texts);
});
