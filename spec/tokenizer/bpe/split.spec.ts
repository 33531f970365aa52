import * as fc from 'fast-check';
import { buildAutomaton } from '../../../lib/tokenizer/bpe/build/automaton';
import { KNOWN_PATTERNS } from '../../../lib/tokenizer/bpe/build/patterns';
import { PatternSplitter } from '../../../lib/tokenizer/bpe/run/pattern-splitter';
import { pinned } from '../../../lib/tokenizer/bpe/run/pinned';
import { pinWindow } from '../../../lib/tokenizer/bpe/run/workspace';
import { READ_AHEAD } from '../../../lib/tokenizer/bpe/utf8';
import { byteLevel, split } from '../../support/definitions';
import { hardText, seeded } from '../../support/hard-text';
import { oracle } from '../../support/models';

// Few characters, so that each pattern's ways of giving characters back all come up.
const dense = fc.string({
  unit: fc.constantFrom(..."    \t\n\r\u3000\0'lsAa中\u03011/."),
  minLength: 1,
  maxLength: 24,
  size: 'max',
});

it.each([...KNOWN_PATTERNS])('splits as the Rust library does by %j', async (pattern) => {
  const splitter = new PatternSplitter(buildAutomaton(pattern));
  const rust = oracle(byteLevel({ pre_tokenizer: split(pattern) })).rust.getPreTokenizer();
  await fc.assert(
    fc.property(
      fc.oneof(hardText().filter(Boolean), dense),
      fc.constantFrom(...'s 1'),
      fc.nat(),
      (text, beyond, share) => {
        const bytes = pinWindow(0);
        bytes.write(text + beyond.repeat(READ_AHEAD));
        const { cuts } = pinned;
        cuts[0] = 0;
        const count = splitter.split(0, Buffer.byteLength(text), 1);
        const pieces = [...cuts.subarray(1, count)].map((end, at) => bytes.toString('utf8', cuts[at], end));
        expect(pieces).toEqual(rust.preTokenizeString(text).map(([piece]) => piece));

        const whole = [...cuts.subarray(0, count)];
        const start = [...text].slice(0, (share % [...text].length) + 1).join('');
        splitter.split(0, Buffer.byteLength(start), 1);
        expect([...cuts.subarray(0, splitter.settled)]).toEqual(whole.slice(0, splitter.settled));
      },
    ),
    seeded(1000),
  );
});

it('keeps more patterns apart than the thread has shares for', async () => {
  const text = "It's camelCase, 1234567 times:\n\n   indented/path";
  const kinds = [...KNOWN_PATTERNS].slice(0, 5).map((pattern) => {
    const rust = oracle(byteLevel({ pre_tokenizer: split(pattern) })).rust.getPreTokenizer();
    return { automaton: buildAutomaton(pattern), ends: rust.preTokenizeString(text).map(([, [, end]]) => end) };
  });
  expect(new Set(kinds.map(({ ends }) => ends.join())).size).toBeGreaterThan(2);
  const splitters = Array.from({ length: 20 }, (_, at) => new PatternSplitter(kinds[at % 5].automaton));
  pinWindow(0).write(text);
  for (const at of await fc.sample(fc.nat(19), seeded(300))) {
    const count = splitters[at].split(0, text.length, 1);
    expect([...pinned.cuts.subarray(1, count)]).toEqual(kinds[at % 5].ends);
  }
});
