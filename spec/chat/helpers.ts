import { createRenderer } from '../../lib/chat';
import { DEFAULT_LIMITS } from '../../lib/limits';
import { describeModel } from '../../lib/model/describe';
import { readRequest } from '../../lib/protocol';

export const TRUSTING = { trustRequestChatTemplate: true, budget: { steps: 10_000_000, output: 10_000_000 } };

export function modelFiles(files, otherNames = []) {
  const bytes = (content) =>
    Buffer.from(typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  const contents = Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytes(content)]));
  return { contents, names: [...Object.keys(files), ...otherNames] };
}

/** Reads a body, given as JSON text or as a value, as the router does. */
export function read(api, body, limits = {}) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return readRequest(api, { value: JSON.parse(text), text }, { ...DEFAULT_LIMITS, ...limits });
}

export const rendererFor = (files, settings = {}) => createRenderer(describeModel(modelFiles(files), settings).chat);

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}
