import { isDeepStrictEqual } from 'node:util';
import { isChat, type Prompt } from '../engine';
import { TokenizeError } from '../errors';
import type { ModelContext } from './context';

/** Whether a chat's prompt is the same without its tools. Undefined if it has none. */
export function leavesToolsOut([prompt]: Prompt[], { engine, budget }: ModelContext) {
  if (!isChat(prompt) || !prompt.tools?.length) return undefined;
  try {
    return isDeepStrictEqual(engine.render(prompt, budget), engine.render({ ...prompt, tools: null }, budget));
  } catch (error) {
    // A template that fails without tools reads them.
    if (error instanceof TokenizeError) return false;
    throw error;
  }
}
