import fc from 'fast-check';
import { readRequest } from '../../lib/api';
import { parseBody } from '../../lib/api/json-body';
import { TokenizeError } from '../../lib/errors';
import { DEFAULT_LIMITS } from '../../lib/limits';
import fixture from '../chat/fixtures/vllm-prompts.json';
import { BUDGET, bodyOf, rendererFor } from '../chat/helpers';

const RUNS = Number(process.env.FUZZ_RUNS ?? 5000);
const APIS = ['tokenize', 'detokenize', 'chatCompletions', 'completions', 'responses', 'messages'];
const renderers = ['strings', 'parts'].map((name) => rendererFor(fixture.models[name].files));

/** Every [holder, key] in a value. */
const slots = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])])
    : [];

const known = fixture.cases.flatMap(({ body }) => slots(JSON.parse(body)));
const key = fc.constantFrom('prompt', 'tokens', 'toString', 'length', ...new Set(known.map(([, name]) => name)));
const junk = fc.oneof(
  fc.constantFrom(undefined, null, '', '\ud83e', -1, true, [], {}, [null], [[]], [{}]),
  fc.nat(known.length - 1).map((index) => known[index][0][known[index][1]]),
  fc.jsonValue({ maxDepth: 2 }),
);
const edit = fc.record({ slot: fc.nat(), otherKey: fc.option(key, { freq: 2 }), junk });

function mutate(body, edits) {
  const value = JSON.parse(body);
  for (const { slot, otherKey, junk } of edits) {
    const all = [[value, 'model'], ...slots(value)];
    const [holder, name] = all[slot % all.length];
    holder[Array.isArray(holder) ? name : (otherKey ?? name)] =
      junk === undefined ? junk : JSON.parse(JSON.stringify(junk));
  }
  return JSON.stringify(value);
}

function failureOf(api, body) {
  try {
    for (const input of readRequest(api, body, { limits: DEFAULT_LIMITS, trustRequestChatTemplate: true }, BUDGET)
      .prompts ?? []) {
      if (input.messages) for (const render of renderers) render(input);
    }
  } catch (error) {
    return error;
  }
}

it('answers any damaged body or refuses it with a 400, and never changes it', () => {
  const otherApi = fc.option(fc.constantFrom(...APIS), { freq: 2 });
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...fixture.cases), otherApi, edits, (recorded, api, changes) => {
      const text = mutate(recorded.body, changes);
      const body = bodyOf(text);
      const value = parseBody(body, BUDGET).value;
      const failure = failureOf(api ?? recorded.api, body);
      if (failure && !(failure instanceof TokenizeError && failure.status === 400)) throw failure;
      expect(JSON.stringify(value)).toBe(text);
    }),
    { seed: 1, numRuns: RUNS },
  );
});
