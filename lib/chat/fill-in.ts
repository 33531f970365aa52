import { uncountable } from '../refusals';
import type { ChatConfig } from './format';

/** A completion with a `suffix`, which vLLM can write only for DeepSeek V4. */
export function fillInPrompt({ format }: ChatConfig, prompt: unknown, suffix: string): string {
  if (format?.startsWith('DeepSeek V4') && typeof prompt === 'string') {
    return `<｜fim▁begin｜>${prompt}<｜fim▁hole｜>${suffix}<｜fim▁end｜>`;
  }
  throw uncountable(['suffix'], 'asks for a fill-in-the-middle prompt');
}
