import type { Model } from '../models/model';
import { isRecord } from '../options';
import { CommandError, usageError } from './failure';
import { parseJson } from './input';

export interface InputFlags {
  chat?: boolean;
  text?: boolean;
  addSpecialTokens: boolean;
  trustRequestChatTemplate?: boolean;
}

/** Not by parsing, so that a chat with a syntax error is not counted as text either. */
const looksLikeRequest = (text: string) => /^\s*[[{]/.test(text) && /["'](messages|role|prompt)["']\s*:/.test(text);

/** Stays JSON text, since parsing would lose the spelling of numbers and the order of keys. */
function chatBodyOf(text: string) {
  const value = parseJson(text);
  if (Array.isArray(value)) return `{"messages":${text}}`;
  if (!isRecord(value) || value.messages == null)
    throw new CommandError('A chat is a list of messages, or an object with "messages".');
  if (value.system != null)
    throw new CommandError('A top-level "system" would not be counted. Make it the first message, with role "system".');
  return text;
}

export async function tokensOf(model: Model, input: string, flags: InputFlags) {
  const { chat, text, addSpecialTokens, trustRequestChatTemplate } = flags;
  if (chat) return (await model.tokenizeChat(chatBodyOf(input), { trustRequestChatTemplate })).tokens;
  if (!text && looksLikeRequest(input)) {
    throw usageError(
      'It looks like a chat or a request. Add --chat to apply the chat template, or --text to take the JSON as text.',
    );
  }
  return model.encode(input, { addSpecialTokens });
}
