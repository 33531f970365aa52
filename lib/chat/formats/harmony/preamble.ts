import type { Budget } from '../../../budget';
import { invalidRequest } from '../../../errors';
import { strftime } from '../../../python/strftime';
import type { Conversation } from '../../conversation';
import type { HarmonyMessage } from '../../harmony-message';
import { toolsSection } from './tools';

const EFFORTS = ['low', 'medium', 'high'];

function effortOf({ reasoningEffort = 'medium', dialect }: Conversation): string {
  if (reasoningEffort === 'lowest') return 'low';
  if (EFFORTS.includes(reasoningEffort)) return reasoningEffort;
  const param = { chat: 'reasoning_effort', responses: 'reasoning.effort', anthropic: 'output_config.effort' }[dialect];
  throw invalidRequest(`${param} must be ${EFFORTS.join(' or ')} for gpt-oss.`, param);
}

function systemMessage(effort: string, hasTools: boolean): HarmonyMessage {
  const lines = [
    'You are ChatGPT, a large language model trained by OpenAI.',
    'Knowledge cutoff: 2024-06',
    `Current date: ${strftime('%Y-%m-%d', new Date())}`,
    '',
    `Reasoning: ${effort}`,
    '',
    '# Valid channels: analysis, commentary, final. Channel must be included for every message.',
  ];
  if (hasTools) lines.push("Calls to these tools must go to the commentary channel: 'functions'.");
  return { role: 'system', texts: [lines.join('\n')] };
}

export function developerMessage(instructions: string | undefined, tools = ''): HarmonyMessage {
  if (instructions === undefined) return { role: 'developer', texts: [tools] };
  return { role: 'developer', texts: [`# Instructions\n\n${instructions}${tools && '\n\n'}${tools}`] };
}

/** The system message, which is the same for every chat, and the developer's, with the client's prompt and tools. */
export function preamble(conversation: Conversation, instructions: string | undefined, budget: Budget) {
  const tools = conversation.tools?.length ? toolsSection(conversation.tools, budget) : '';
  const system = systemMessage(effortOf(conversation), tools !== '');
  return instructions || tools ? [system, developerMessage(instructions, tools)] : [system];
}
