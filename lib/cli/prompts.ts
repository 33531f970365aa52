// What a file, or a line of a dataset, asks to have encoded.
import type { Api } from '../api';
import { sourceOf } from '../api/json-body';
import { methodBody } from '../api/method-body';
import { patientBudget } from '../budget';
import { guessApi } from '../inspect/guess-api';
import { withFields } from '../json-text';
import { DEFAULT_LIMITS } from '../limits';
import { APIS, type ApiName } from '../models/method-options';
import { isRecord } from '../options';
import { CommandError, usageError } from './failure';
import { parseJson } from './input';
import type { ModelFlags } from './open-model';
import { fromShareGpt } from './sharegpt';

export interface InputFlags extends ModelFlags {
  chat?: boolean;
  text?: boolean;
  api?: ApiName;
  jsonl?: boolean;
  field?: string;
  addSpecialTokens: boolean;
  addGenerationPrompt: boolean;
  trustRequestChatTemplate?: boolean;
}

/** Text, or a request. That stays JSON text, since parsing would lose the spelling of numbers and the order of keys. */
export type Prompt = string | { api: Api; json: string };

/** Not by parsing, so that a chat with a syntax error is not counted as text either. */
function looksLikeRequest(text: string) {
  if (!/^\s*[[{]/.test(text)) return false;
  const hasKey = (names: string) => new RegExp(`["'“](${names})["'”]\\s*:`).test(text);
  const hasObjectsOnLines = /^\s*\{.*\}\r?\n\{/.test(text);
  return (
    hasKey('messages|role|prompt|conversations') ||
    (hasKey('input') && hasKey('model|instructions')) ||
    (hasObjectsOnLines && hasKey('text'))
  );
}

const memberOf = (json: string, name: string, { limit }: InputFlags) =>
  sourceOf(methodBody(json), name, patientBudget({ ...DEFAULT_LIMITS, ...limit })) as string;

const isChat = (value: unknown) =>
  Array.isArray(value) || (isRecord(value) && (value.messages ?? value.conversations) != null);

function chatJsonOf(value: unknown, json: string, flags: InputFlags) {
  if (Array.isArray(value)) {
    if (isChat(value[0])) throw new CommandError("It is a list of chats. Convert it with jq -c '.[]', for --jsonl.");
    return value[0]?.from ? fromShareGpt({ conversations: value }, undefined) : `{"messages":${json}}`;
  }
  const record = isRecord(value) ? value : {};
  if (record.messages != null) return json;
  if (record.conversations != null) {
    const { tools } = record;
    return fromShareGpt(record, typeof tools === 'string' ? tools : tools ? memberOf(json, 'tools', flags) : undefined);
  }
  throw new CommandError(
    'A chat is a list of messages, or an object with "messages" or "conversations". Other requests need --api.',
  );
}

function requestOf(value: unknown, json: string, flags: InputFlags): Prompt {
  const { api, addGenerationPrompt } = flags;
  if (api && api !== 'chat') return { api: APIS[api], json };
  // A chat would be counted without such a body's system prompt.
  if (isRecord(value) && guessApi(value) === 'messages' && (!api || value.system != null))
    throw new CommandError('It has fields of Anthropic\'s API, such as "system". Add --api messages.');
  const chat = chatJsonOf(value, json, flags);
  return {
    api: api ? APIS[api] : 'tokenizeChat',
    json: addGenerationPrompt ? chat : withFields(chat, { add_generation_prompt: false }),
  };
}

export function promptOfFile(text: string, flags: InputFlags): Prompt {
  if (flags.chat || flags.api) return requestOf(parseJson(text), text, flags);
  if (flags.text || !looksLikeRequest(text)) return text;
  throw usageError(
    'It looks like a chat, a request or a dataset. Add --chat or --api to apply the chat template, --jsonl for a dataset, ' +
      'or --text to take the JSON as text.',
  );
}

/** The member that holds a record's prompt, unless the record is one itself. */
function fieldOf(record: unknown, { field, api, text }: InputFlags) {
  if (field !== undefined) {
    if (isRecord(record) && Object.hasOwn(record, field)) return field;
    throw new CommandError(`It has no "${field}".`);
  }
  if (api || !isRecord(record) || (isChat(record) && !text)) return undefined;
  const found = ['prompt', 'text'].filter((name) => record[name] != null);
  if (found.length === 1) return found[0];
  const problem = found.length ? 'both "prompt" and "text"' : 'no "messages", "conversations", "prompt" or "text"';
  throw new CommandError(`It has ${problem}. Name a member with --field, or an API with --api.`);
}

export function promptOfRecord(line: string, flags: InputFlags): Prompt {
  const record = parseJson(line, true);
  const field = fieldOf(record, flags);
  const value = field === undefined ? record : (record as Record<string, unknown>)[field];
  if (typeof value === 'string' && !flags.chat && !flags.api) return value;
  if (flags.text) throw new CommandError('It is not a string, which --text asks for.');
  return requestOf(value, field === undefined ? line : memberOf(line, field, flags), flags);
}
