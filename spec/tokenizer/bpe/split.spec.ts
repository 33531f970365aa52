import fc from 'fast-check';
import { buildAutomaton } from '../../../lib/tokenizer/bpe/split/automaton';
import { PatternSplitter } from '../../../lib/tokenizer/bpe/split/pattern-splitter';
import { KNOWN_PATTERNS } from '../../../lib/tokenizer/bpe/split/patterns';
import { READ_AHEAD, viewOf } from '../../../lib/tokenizer/bpe/utf8';
import { byteLevel, split } from '../../support/definitions';
import { hardText, seeded } from '../../support/hard-text';
import { oracle } from '../../support/models';

it.each([...KNOWN_PATTERNS])('splits as the Rust library does by %j', (pattern) => {
  const splitter = new PatternSplitter(buildAutomaton(pattern));
  const rust = oracle(byteLevel({ pre_tokenizer: split(pattern) })).rust.getPreTokenizer();
  fc.assert(
    fc.property(hardText().filter(Boolean), fc.constantFrom(...'s 1'), (text, beyond) => {
      const source = viewOf(Buffer.from(text + beyond.repeat(READ_AHEAD)));
      const cuts = new Int32Array(source.bytes.length);
      const count = splitter.split(source, 0, Buffer.byteLength(text), cuts, 1);
      const pieces = [...cuts.subarray(1, count)].map((end, at) => source.bytes.toString('utf8', cuts[at], end));
      expect(pieces).toEqual(rust.preTokenizeString(text).map(([piece]) => piece));
    }),
    seeded(400),
  );
});
