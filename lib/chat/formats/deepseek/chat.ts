import type { Budget } from '../../../budget';
import { invalidRequest } from '../../../errors';
import { truthy } from '../../../python/compare';
import type { Data } from '../../../python/data';
import { fail, PythonError } from '../../../python/errors';
import { metered } from '../../../python/meter';
import type { Conversation, Message } from '../../conversation';
import type { ChatConfig, ChatFormat, Segment } from '../../format';
import { argumentsOf } from '../../tools';
import { templateVariables } from '../variables';
import type { Call } from './markup';

/** A conversation with what vLLM has settled before any version writes it. */
export interface Chat extends Omit<Conversation, 'tools' | 'kwargs'> {
  tools: readonly Data[];
  /** The kwargs of the server and of the request, with the request's own fields among them. */
  kwargs: Record<string, Data | undefined>;
  /** Undefined if neither of the two kwargs for it is set. */
  thinks: boolean | undefined;
  callsOf(message: Message): Call[];
}

const STEPS_PER_MESSAGE = 20;

export const unknownRole = (role: string) => fail(`it has no role ${JSON.stringify(role.slice(0, 40))}`);

export function checkContinuable({ continueFinalMessage, messages }: Chat) {
  if (continueFinalMessage && messages.at(-1)?.role !== 'assistant')
    fail("only an assistant's message can be continued");
}

function settle(config: ChatConfig, sent: Conversation, budget: Budget): Chat {
  const conversation: Conversation = sent.reasoningEffort === 'lowest' ? { ...sent, reasoningEffort: 'none' } : sent;
  const kwargs = templateVariables(config, conversation);
  const switches = [kwargs.thinking, kwargs.enable_thinking].filter((value) => value !== undefined);
  return {
    ...conversation,
    tools: (kwargs.tools ?? []) as Data[],
    kwargs,
    thinks: switches.length > 0 ? switches.some(truthy) : undefined,
    callsOf: ({ toolCalls = [] }) =>
      toolCalls.map((call) => ({ name: call.name, arguments: argumentsOf(call, budget) })),
  };
}

/** Runs one version's `write` within a template's limits. It calls `fail` for a chat that vLLM refuses. */
export const deepseekFormat = (config: ChatConfig, write: (chat: Chat) => Segment[]): ChatFormat => ({
  render(conversation, budget) {
    const { templateSteps: steps, templateOutput: output } = budget.limits;
    budget.spend(STEPS_PER_MESSAGE * conversation.messages.length);
    try {
      return metered({ steps, output, onSteps: budget.spend }, () => write(settle(config, conversation, budget)));
    } catch (error) {
      if (!(error instanceof PythonError)) throw error;
      throw invalidRequest(`The ${config.format} format cannot write this chat: ${error.message}.`, 'messages');
    }
  },
});
