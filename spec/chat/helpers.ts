import { readDetokenize, readRequest } from '../../lib/api';
import { patientBudget } from '../../lib/budget';
import { openChatFormat } from '../../lib/chat/formats';
import { DEFAULT_LIMITS } from '../../lib/limits';
import { describeModel } from '../../lib/models/describe';

export const BUDGET = patientBudget(DEFAULT_LIMITS);

export function modelFiles(files, otherNames = []) {
  const bytes = (content) =>
    Buffer.from(typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  const contents = Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytes(content)]));
  return { contents, names: [...Object.keys(files), ...otherNames] };
}

export const bodyOf = (body) => ({
  bytes: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
});

/** Reads a body, given as JSON text or as a value, as the router does. */
export function read(api, body, changed = {}, trustRequestChatTemplate = true) {
  const limits = { ...DEFAULT_LIMITS, ...changed };
  if (api === 'detokenize') return readDetokenize(bodyOf(body), patientBudget(limits));
  const request = readRequest(api, bodyOf(body), { limits, trustRequestChatTemplate }, patientBudget(limits));
  if (request.gaps) throw request.gaps.first;
  return request;
}

/** A function from a conversation to its prompt, for a format that needs no vocabulary. */
export function rendererOf(chat) {
  const format = openChatFormat(chat, { idOf() {} });
  return (conversation, budget = BUDGET) =>
    format
      .render(conversation, budget)
      .map(({ text }) => text)
      .join('');
}

export const rendererFor = (files, settings = {}) => rendererOf(describeModel(modelFiles(files), settings).chat);

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}
