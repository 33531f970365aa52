import { announced } from '../../../python/announced';
import { invalidField, uncountableModel } from '../../../refusals';
import { requiredIds } from '../../../tokenizer/required-ids';
import type { ChatFormatFactory } from '../../format';
import type { HarmonyMessage } from '../../harmony-message';
import { systemFirstIfNeeded } from '../late-system';
import { chatMessages, responsesMessages, takeInstructions } from './messages';
import { preamble } from './preamble';
import { writeMessages } from './write';

/** The reasoning that led to an answer is not shown again. */
function withoutOldReasoning(messages: HarmonyMessage[]): HarmonyMessage[] {
  const lastAnswer = messages.findLastIndex(({ role, channel }) => role === 'assistant' && channel === 'final');
  return messages.filter(({ channel }, index) => index > lastAnswer || channel !== 'analysis');
}

/** gpt-oss's format. vLLM always ends it with the opening of the assistant's turn, and reads no kwargs for it. */
export const harmonyFormat: ChatFormatFactory = (config, tokenizer) => {
  const controlId = requiredIds(tokenizer, (token) =>
    uncountableModel(`This gpt-oss model's tokenizer lacks ${token}, so its chats cannot be counted. Check its files.`),
  );
  // vLLM asks this of the model's template, though it never renders that template.
  const placeSystem = systemFirstIfNeeded(config);

  return {
    ignoresEncrypted: true,
    ignoresPictures: true,
    isNeverCut: ({ dialect }) => dialect === 'chat',
    render(conversation, budget) {
      const { responses } = conversation;
      if (responses?.beyondFunctions) {
        throw invalidField(
          responses.beyondFunctions,
          'is of a type that vLLM refuses for gpt-oss. Use plain functions.',
        );
      }
      const placed = placeSystem(conversation);
      const { instructions, rest } = responses?.hasEmptyInstructions
        ? { instructions: '', rest: placed }
        : takeInstructions(placed);
      const opening = responses?.continuesStored ? [] : preamble(conversation, instructions, budget);
      const turns = responses ? responsesMessages(rest, responses) : announced(budget, () => chatMessages(rest));
      return writeMessages(withoutOldReasoning([...opening, ...turns]), controlId, budget);
    },
  };
};
