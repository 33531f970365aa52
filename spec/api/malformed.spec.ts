import * as fc from 'fast-check';
import { parseBody } from '../../lib/api/json-body';
import { ModelEngine } from '../../lib/engine';
import { TokenizeError } from '../../lib/errors';
import { JOBS } from '../../lib/jobs';
import { DEFAULT_LIMITS } from '../../lib/limits';
import fixture from '../chat/fixtures/vllm-prompts.json';
import rendered from '../chat/fixtures/vllm-rendered.json';
import { BUDGET, bodyOf } from '../chat/helpers';
import { openModel, RECORDED, tokenizerWith } from '../media/support';
import { dataOf } from '../support/tokenizers';

const RUNS = Number(process.env.FUZZ_RUNS ?? 5000);
const APIS = [
  'tokenize',
  'chatCompletions',
  'completions',
  'responses',
  'messages',
  'chatBatch',
  'embeddings',
  'score',
];
const POLICY = { limits: DEFAULT_LIMITS, trustRequestChatTemplate: true };
const CASES = [fixture, rendered.models['gpt-oss'], ...RECORDED.models]
  .flatMap(({ cases }) => cases)
  .map(({ api, body }) => ({ api: api.replace('/c', 'C'), body }));

/** Two templates that print all their input, Harmony, and each other format and picture family. */
const engines = [];
beforeAll(async () => {
  const controls = ['start', 'channel', 'constrain', 'message', 'end', 'call'].map((name) => `<|${name}|>`);
  const harmony = { 'tokenizer.json': tokenizerWith(controls), 'config.json': { model_type: 'gpt_oss' } };
  const files = [harmony, ...['strings', 'parts'].map((name) => fixture.models[name].files)];
  const models = [
    ...files.map((own) => openModel('gemma3', own)),
    ...RECORDED.models.map(({ name }) => openModel(name)),
  ];
  for (const model of await Promise.all(models)) engines.push(new ModelEngine(dataOf(model)));
}, 60_000);

/** Every [holder, key] in a value. */
const slots = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])])
    : [];

const known = CASES.flatMap(({ body }) => slots(JSON.parse(body)));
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

it('answers any damaged body or refuses it with a 400, and never changes it', async () => {
  const otherApi = fc.option(fc.constantFrom(...APIS), { freq: 2 });
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  const model = fc.oneof(fc.nat(2), fc.nat(engines.length - 1));
  await fc.assert(
    fc.property(fc.constantFrom(...CASES), otherApi, edits, model, async (recorded, api, changes, index) => {
      const text = mutate(recorded.body, changes);
      const body = bodyOf(text);
      const { value } = parseBody(body, BUDGET);
      const context = { engine: engines[index], policy: POLICY, budget: BUDGET };
      await JOBS.count({ api: api ?? recorded.api, body, partial: true, checkTools: true }, context).catch((error) => {
        if (!(error instanceof TokenizeError && error.status === 400)) throw error;
      });
      expect(JSON.stringify(value)).toBe(text);
      await JOBS.detokenize({ body }, context).catch((error) => expect(error.status).toBe(400));
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: RUNS },
  );
}, 600_000);
