import { readRequest } from '../api';
import { parseBody } from '../api/json-body';
import type { Conversation } from '../chat';
import { isChat } from '../engine';
import { breakDown, toolsShare } from '../inspect/breakdown';
import { ignoredFields } from '../inspect/ignored-fields';
import type { Inspection } from '../inspect/inspection';
import { describeIds } from '../inspect/vocabulary';
import { invalidField } from '../refusals';
import { textOf } from '../tokenizer';
import type { BodyInput, ModelContext } from './context';
import { encodePrompts } from './encode-body';

const SCHEMA_IDS: Record<string, string> = {
  chatCompletions: 'chat-completions-request.json',
  completions: 'completions-request.json',
  messages: 'messages-request.json',
  responses: 'responses-request.json',
};

/** Offsets are most of a reply, and the page has to read it on every edit. */
const MOST_TOKENS_WITH_OFFSETS = 500_000;
/** What describing one token costs, in steps. */
const TOKEN_STEPS = 20;

/** Gives the playground's `Inspection` of a request. */
export async function inspect({ api, body }: BodyInput, context: ModelContext) {
  const { engine, policy, budget } = context;
  const request = readRequest(api, body, policy, budget);
  const { prompts, gaps, addSpecialTokens, completionTokens } = request;
  if (gaps) throw gaps.first;
  if (prompts.length > 1) throw invalidField(['prompt'], 'is a list. The playground shows one prompt at a time.');
  const [prompt] = prompts;
  const { tokenizer, model } = engine;
  const [encoded] = await encodePrompts({ ...request, returnOffsets: true }, context);
  const { offsets, segments } = encoded;
  const ids = encoded.ids.toArray();
  const pictures = encoded.pictures?.map(({ offset, length }) => ({ start: offset, end: offset + length })) ?? [];
  // Not so for a prompt of ids, or for one that the request has had truncated.
  const isWholeText = offsets?.length === 2 * ids.length;
  budget.spend(TOKEN_STEPS * ids.length + body.bytes.length);

  async function inspectChat(conversation: Conversation) {
    // No client will send these chats again, so they must not push real history out.
    const once = { ...budget, history: undefined };
    const encode = async (changed: Conversation) =>
      (await engine.encode(changed, { addSpecialTokens }, once)).ids.toArray();
    const subject = { conversation, ids, pictures, tokenizer, encode };
    const tools = await toolsShare(subject);
    return { toolsLeftOut: tools && !tools.stretch, breakdown: await breakDown(subject, tools) };
  }

  const inspection: Inspection = {
    tokens: Array.from(ids),
    ...(await describeIds(ids, engine, budget)),
    ...(isWholeText && { prompt: textOf(segments, tokenizer) }),
    ...(isWholeText && ids.length <= MOST_TOKENS_WITH_OFFSETS && { offsets: Array.from(offsets) }),
    pictures,
    maxModelLen: model.maxModelLen,
    completionTokens,
    ignoredFields: ignoredFields(parseBody(body, budget).value, SCHEMA_IDS[api], budget),
    ...(isWholeText && isChat(prompt) && (await inspectChat(prompt))),
  };
  return { tokens: ids.length, bulk: Buffer.from(JSON.stringify(inspection)) };
}
