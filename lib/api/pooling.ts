// The requests that generate nothing: embeddings, rerank and score.
import { isRecord } from '../options';
import { invalidField } from '../refusals';
import { readChat } from './chat';
import { readChatList } from './chat/batch';
import { chatPrompts, checkBatchSize, encodeRequest, type Prompts, plainPrompts } from './prompts';
import type { Reading } from './reading';
import type { Policy, Reader } from './request';
import { truncationOf } from './settings';
import type * as Sent from './types.generated';
import { validator } from './validate';

const asEmbeddings = validator<Sent.EmbeddingsRequest>('embeddings-request.json');
const asChat = validator<Sent.ChatCompletionsRequest>('chat-completions-request.json');
const asScore = validator<Sent.ScoreRequest>('score-request.json');

type Options = Sent.TruncationOptions & { add_special_tokens?: boolean | null; padding?: unknown };

function poolingRequest(prompts: Prompts, body: Options, reading: Reading, queries = 0) {
  if (body.padding === 'max_length') reading.leaveOut(['padding'], 'asks for a padded prompt');
  const addSpecialTokens = body.add_special_tokens ?? true;
  return encodeRequest(prompts, { addSpecialTokens, truncation: truncationOf(body, 0, 'right'), pooling: { queries } });
}

const firstOf = (list: unknown) => (Array.isArray(list) ? list[0] : undefined);

function chatEmbeddings(sent: Record<string, unknown>, field: 'messages' | 'input', reading: Reading, policy: Policy) {
  const body = { ...sent, add_generation_prompt: sent.add_generation_prompt ?? false };
  const settings = (options: Options) => ({ ...options, add_special_tokens: options.add_special_tokens ?? false });
  if (Array.isArray(firstOf(sent[field]))) {
    const { shared, prompts } = readChatList(body, field, reading, policy);
    return poolingRequest(prompts, settings(shared), reading);
  }
  const chat = asChat({ ...body, messages: sent[field] });
  return poolingRequest(chatPrompts(readChat(chat, reading, [field]), policy), settings(chat), reading);
}

export const embeddings: Reader = (value, reading, policy) => {
  const sent = value as Record<string, unknown>;
  const first = firstOf(sent.input);
  if (sent.messages != null) return chatEmbeddings(sent, 'messages', reading, policy);
  if (isRecord(firstOf(first) ?? first)) return chatEmbeddings(sent, 'input', reading, policy);
  const body = asEmbeddings(value);
  if (body.input !== '' && body.input.length === 0) throw invalidField(['input'], 'is empty. Send text or token ids.');
  return poolingRequest(plainPrompts(body.input, 'input', reading, policy), body, reading);
};

type ScoreField = 'query' | 'queries' | 'data_1' | 'text_1' | 'documents' | 'items' | 'data_2' | 'text_2';

function scoreTexts(body: Sent.ScoreRequest, field: ScoreField, reading: Reading, policy: Policy) {
  const inputs = [body[field] ?? []].flat();
  if (inputs.length === 0) throw invalidField([field], 'is missing or empty. Send at least one text.');
  checkBatchSize(inputs.length, field, policy);
  return inputs.map((input, index) => {
    const path = Array.isArray(body[field]) ? [field, index] : [field];
    if (typeof input === 'string') return reading.text(input, path);
    reading.leaveOut(path, 'holds parts');
    return '';
  });
}

/** `namings` are the pairs of fields in which a body may hold its queries and its documents. */
function scoring(...namings: [ScoreField, ScoreField][]): Reader {
  return (value, reading, policy) => {
    const body = asScore(value);
    const fields = namings.find((pair) => pair.every((field) => body[field] != null)) ?? namings[0];
    const [queries, documents] = fields.map((field) => scoreTexts(body, field, reading, policy));
    if (queries.length > 1 && queries.length !== documents.length)
      throw invalidField([fields[0]], `must hold one text, or as many as ${fields[1]}.`);
    for (const field of ['max_tokens_per_query', 'max_tokens_per_doc'] as const)
      if (body[field]) reading.giveUp([field], 'asks for a truncated prompt');
    return poolingRequest({ prompts: [...queries, ...documents], batch: true }, body, reading, queries.length);
  };
}

export const rerank = scoring(['query', 'documents']);
export const score = scoring(
  ['queries', 'documents'],
  ['queries', 'items'],
  ['data_1', 'data_2'],
  ['text_1', 'text_2'],
);
