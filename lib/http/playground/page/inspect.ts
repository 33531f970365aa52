import type { Inspection } from '../../../inspect/inspection';
import { withFields } from '../../../json-text';
import { call, Refusal } from './api';
import type { Input } from './editor';
import type { Picker } from './models';

export interface Result extends Inspection {
  /** Says which model counted, if the request names another. */
  modelNote?: string;
}

const isRefusal = (error: unknown, code: string) => error instanceof Refusal && error.code === code;

/** For what only the model's server can count. The router's /tokenize asks it, if it has one, but tells no more than tokens. */
async function tokenize(body: string, signal: AbortSignal): Promise<Inspection> {
  type Reply = { tokens: number[]; token_strs: string[] | null; max_model_len: number | null };
  const asked = withFields(body, { return_tokens: true, return_token_strs: true });
  const { tokens, token_strs, max_model_len: maxModelLen } = await call<Reply>('tokenize', signal, asked, 'tokens');
  const pieces = Object.fromEntries(tokens.map((id, at) => [id, token_strs?.[at]]));
  const { max_completion_tokens, max_tokens } = JSON.parse(body);
  const completionTokens = Number(max_completion_tokens ?? max_tokens) || null;
  return { tokens, pieces, maxModelLen, completionTokens, specialIds: [], pictures: [], ignoredFields: [] };
}

async function inspectWith(model: string, { api, body: sent }: Input, signal: AbortSignal) {
  const body = withFields(sent, { model });
  try {
    return await call<Inspection>(`playground/inspect/${api}`, signal, body, 'pieces');
  } catch (error) {
    if (isRefusal(error, 'unsupported_content') && (api === 'chat' || api === 'completions'))
      return tokenize(body, signal);
    throw error;
  }
}

/** With the model that the input names, and the picker then shows. If that is not served, with the picker's. */
export async function inspect(input: Input, { element, names }: Picker, signal: AbortSignal): Promise<Result> {
  const { model } = input;
  if (!model || model === element.value) return inspectWith(element.value, input, signal);
  if (names?.includes(model)) {
    element.value = model;
    return inspectWith(model, input, signal);
  }
  try {
    const inspection = await inspectWith(model, input, signal);
    if (!names) element.value = model;
    return { ...inspection, modelNote: `Counted with “${model}”, which the request names.` };
  } catch (error) {
    if (!isRefusal(error, 'model_not_found') || !element.value) throw error;
    const modelNote = `The request names “${model}”, which is not served here. Counted with “${element.value}”.`;
    return { ...(await inspectWith(element.value, input, signal)), modelNote };
  }
}
