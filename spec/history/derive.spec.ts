import { Derivation, isKept, markKept } from '../../lib/history/derive';

it('takes a step once for each kept object and variant, and every time for any other', () => {
  const [step, other, make] = [new Derivation(), new Derivation(), jest.fn(() => ({}))];
  const kept = { parts: [{}] };
  markKept(kept);
  const first = step.of(kept, 1, make);
  expect(other.of(kept, 1, make)).not.toBe(first);
  expect(step.of(kept, 1, make)).toBe(first);
  expect(step.of(kept, 2, make)).not.toBe(first);
  expect([first, kept.parts[0]].map(isKept)).toEqual([true, true]);
  const loose = {};
  expect(step.of(loose, 1, make)).not.toBe(step.of(loose, 1, make));
});

it('gives a changed copy nothing of what was made from the original', () => {
  const step = new Derivation();
  const kept = { role: 'developer' };
  markKept(kept);
  step.of(kept, null, () => kept.role);
  const copy = { ...kept, role: 'system' };
  expect(step.of(copy, null, () => copy.role)).toBe('system');
  expect(Reflect.ownKeys(copy)).toEqual(['role']);
});
