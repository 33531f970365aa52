import * as fc from 'fast-check';
import { Cutter } from '../../lib/engine/cutter';
import { addSegments } from '../../lib/engine/stretches';
import { seeded } from '../support/hard-text';

const cutter = new Cutter(['<|turn|>'], 'model', 256);
const textsOf = (parts) =>
  cutter
    .stretchesOf([{ text: parts.join(''), parsesSpecial: true, parts }], parts.join('').length)
    .flatMap((stretch) => addSegments(stretch, []))
    .map(({ text }) => text);

it('cuts only before a token, and loses nothing', async () => {
  const unit = fc.constantFrom('<|turn|>', '<|', 'turn|>', '\n', 'a'.repeat(200), 'b'.repeat(9000));
  await fc.assert(
    fc.property(fc.array(fc.string({ unit, maxLength: 4 }), { maxLength: 12 }), (parts) => {
      const texts = textsOf(parts);
      expect(texts.join('') === parts.join('')).toBe(true);
      expect(texts.slice(1).filter((text) => !text.startsWith('<|turn|>'))).toHaveLength(0);
    }),
    seeded(500),
  );
});

const SAID = 'word '.repeat(400);

it.each([
  ['a token of its own', ['<|turn|>', SAID], 40],
  ['a token after a line break', ['\n<|turn|>user\n', SAID], 40],
  ['one text that begins with a token', [`<|turn|>${SAID}`], 40],
  ['one text with a token inside', [`\n<|turn|>${SAID}`], 8],
])('finds the turns of a template that writes each as %s', (_, turn, least) => {
  expect(textsOf(Array(40).fill(turn).flat()).length).toBeGreaterThanOrEqual(least);
});

it('finds the turns of a template that joins them all before it writes', () => {
  expect(textsOf(['<|turn|>', 'system', `<|turn|>${SAID}`.repeat(40)])).toHaveLength(40);
});

it("does not search a message's long text, which every turn would pay for", () => {
  const turn = ['<|turn|>', `${SAID.repeat(5)}<|turn|>${SAID}`];
  expect(textsOf(Array(10).fill(turn).flat())).toEqual(Array(10).fill(turn.join('')));
});
