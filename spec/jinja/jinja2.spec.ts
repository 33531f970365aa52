import { readFileSync } from 'node:fs';
import { compileTemplate, Float, PythonError } from '../../lib/jinja';
import revive from '../oracles/jinja/revive';

const { now, variables, written, generated } = JSON.parse(
  readFileSync(`${__dirname}/fixtures/jinja2.json`, 'utf8'),
  revive(Float),
);

function textOrNull(source) {
  try {
    return compileTemplate(source).render(variables, { steps: 1_000_000, output: 1_000_000 });
  } catch (error) {
    if (error instanceof PythonError) return null;
    throw error;
  }
}

beforeAll(() => jest.useFakeTimers({ now: new Date(now) }));
afterAll(() => jest.useRealTimers());

describe.each(Object.entries(written))('as in Jinja2: %s', (_, cases) => {
  it.each(Object.entries(cases))('%j', (source, text) => expect(textOrNull(source)).toBe(text));
});

it("gives Jinja2's answer to generated templates, or rarely a refusal, and never other text", () => {
  const differences = Object.entries(generated)
    .map(([source, jinja2]) => ({ source, jinja2, ours: textOrNull(source) }))
    .filter(({ jinja2, ours }) => ours !== jinja2);
  expect(differences.filter(({ ours }) => ours !== null)).toEqual([]);
  expect(differences.length).toBeLessThan(Object.keys(generated).length / 100);
});
