import { setImmediate } from 'node:timers/promises';
import type { ChatBody } from '../api';
import { compileEncoder, learnTokens } from '../tokenizer/bpe/run/warm-up';
import type { BpeTables } from '../tokenizer/bpe/tables';
import type { Model } from './model';

/** Every real vocabulary has this many. Nobody is waiting for the speed of a toy. */
const SMALLEST_VOCABULARY = 30_000;
/** V8 compiles a function that has no loop after some hundreds of calls. */
const CALLS = 1000;
const TEXTS = ['A short text.', 'Un très petit texte.', '一段短文。'];
const MOST_REPEATS = 64;
const TURNS = 100;

const QUESTION = { role: 'user', content: 'What time is it?' } as const;
/** Mistral takes only ids of nine characters. */
const CALL_ID = 'call00001';
const TURN: ChatBody['messages'] = [
  {
    role: 'assistant',
    content: '',
    tool_calls: [{ id: CALL_ID, type: 'function', function: { name: 'clock', arguments: '{"zone":"UTC"}' } }],
  },
  { role: 'tool', tool_call_id: CALL_ID, content: '12:00' },
  { role: 'assistant', content: 'Noon.' },
  QUESTION,
];

let isWarm = false;

/** Readies this thread for a model's first requests. */
export async function warmUp(model: Model, tables: BpeTables) {
  if (tables.vocabulary.flags.length < SMALLEST_VOCABULARY) return;
  await learnTokens(tables);
  if (isWarm) return;
  isWarm = true;
  // The first compiles the schema and the template, which is enough for one turn of the host's event loop.
  for (const turns of [0, TURNS]) await chat(model, turns);
  await compileEncoder(tables);
  for (let call = 0; call < CALLS; call++) {
    // V8 drops compiled code at a branch that it has not seen taken, so the calls vary.
    const text = TEXTS[call % TEXTS.length].repeat(1 + (call % MOST_REPEATS));
    await model.encode(text, { addSpecialTokens: call % 2 === 0 });
  }
}

/**
 * Shows V8 that messages die young. If it collects during the first long chat that it sees, it takes them for long-lived,
 * and large chats cost a tenth more from then on.
 */
async function chat(model: Model, turns: number) {
  const messages = [QUESTION, ...Array(turns).fill(TURN).flat()];
  // A model need not take this chat, or any.
  await model.tokenizeChat({ messages }).catch(() => {});
  await setImmediate();
}
