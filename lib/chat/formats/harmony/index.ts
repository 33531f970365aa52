import { announced } from '../../../python/announced';
import { invalidField } from '../../../refusals';
import type { Conversation } from '../../conversation';
import type { ChatFormatFactory } from '../../format';
import type { HarmonyMessage } from '../../harmony-message';
import { mergeSystemMessages } from '../../messages';
import { acceptsLateSystemMessage } from '../jinja/probes';
import { once } from '../jinja/templates';
import { chatMessages, responsesMessages, takeInstructions } from './messages';
import { preamble } from './preamble';
import { controlTokens, writeMessages } from './write';

/** The reasoning that led to an answer is not shown again. */
function withoutOldReasoning(messages: HarmonyMessage[]): HarmonyMessage[] {
  const lastAnswer = messages.findLastIndex(({ role, channel }) => role === 'assistant' && channel === 'final');
  return messages.filter(({ channel }, index) => index > lastAnswer || channel !== 'analysis');
}

/** gpt-oss's format. vLLM always ends it with the opening of the assistant's turn, and reads no kwargs for it. */
export const harmonyFormat: ChatFormatFactory = ({ templates }, vocabulary) => {
  const controls = once(() => controlTokens(vocabulary));
  // vLLM asks this of the model's template, though it never renders that template.
  const keepsLateSystem = once(() => Object.values(templates).every(acceptsLateSystemMessage));

  function placeSystemMessages({ dialect, messages }: Conversation) {
    const merged = dialect === 'anthropic' ? mergeSystemMessages(messages, '') : messages;
    return merged === messages || keepsLateSystem() ? messages : merged;
  }

  return {
    ignoresPictures: true,
    render(conversation, budget) {
      const { responses } = conversation;
      if (responses?.beyondFunctions) {
        throw invalidField(
          responses.beyondFunctions,
          'is of a type that vLLM refuses for gpt-oss. Use plain functions.',
        );
      }
      const placed = placeSystemMessages(conversation);
      const { instructions, rest } = responses?.hasEmptyInstructions
        ? { instructions: '', rest: placed }
        : takeInstructions(placed);
      const opening = responses?.continuesStored ? [] : preamble(conversation, instructions, budget);
      const turns = responses ? responsesMessages(rest, responses) : announced(budget, () => chatMessages(rest));
      return writeMessages(withoutOldReasoning([...opening, ...turns]), controls(), budget);
    },
  };
};
