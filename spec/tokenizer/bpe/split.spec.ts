import fc from 'fast-check';
import { buildAutomaton } from '../../../lib/tokenizer/bpe/build/automaton';
import { KNOWN_PATTERNS } from '../../../lib/tokenizer/bpe/build/patterns';
import { PatternSplitter } from '../../../lib/tokenizer/bpe/run/pattern-splitter';
import { pinned } from '../../../lib/tokenizer/bpe/run/pinned';
import { pinText, TEXT_START } from '../../../lib/tokenizer/bpe/run/workspace';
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

it.each([...KNOWN_PATTERNS])('splits as the Rust library does by %j', (pattern) => {
  const splitter = new PatternSplitter(buildAutomaton(pattern));
  const rust = oracle(byteLevel({ pre_tokenizer: split(pattern) })).rust.getPreTokenizer();
  fc.assert(
    fc.property(fc.oneof(hardText().filter(Boolean), dense), fc.constantFrom(...'s 1'), (text, beyond) => {
      const source = pinText(text + beyond.repeat(READ_AHEAD));
      const { cuts } = pinned;
      cuts[0] = TEXT_START;
      const count = splitter.split(TEXT_START, TEXT_START + Buffer.byteLength(text), 1);
      const pieces = [...cuts.subarray(1, count)].map((end, at) => source.bytes.toString('utf8', cuts[at], end));
      expect(pieces).toEqual(rust.preTokenizeString(text).map(([piece]) => piece));
    }),
    seeded(1000),
  );
});
