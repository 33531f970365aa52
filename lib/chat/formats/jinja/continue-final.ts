import type { Budget } from '../../../budget';
import { invalidRequest } from '../../../errors';
import { skipSpace, skipSpaceBack } from '../../../python/strings';
import type { Message } from '../../conversation';
import { partsOf } from '../../messages';
import { contains } from './contains';

// As in transformers: the marker shows where the text ends, and the space after it whether the template trims.
const MARKER = 'CONTINUE_FINAL_MESSAGE_TAG';

const stripEnd = (text: string) => text.slice(0, skipSpaceBack(text));
const strip = (text: string) => stripEnd(text.slice(skipSpace(text, 0)));

const cannotContinue = (cause: string) =>
  invalidRequest(`The last message cannot be continued: ${cause}. Send it as a finished turn.`, 'messages');

/** Renders the messages and cuts the prompt where the text of the last one ends. */
export function renderOpenEnded(messages: Message[], render: (messages: Message[]) => string, budget: Budget): string {
  const final = messages[messages.length - 1];
  const parts = partsOf(final);
  const index = parts.findLastIndex(({ type }) => type === 'text');
  const part = parts[index];
  if (part?.type !== 'text') throw cannotContinue('it has no text');

  const text = `${part.text}${MARKER} `;
  const content = typeof final.content === 'string' ? text : parts.with(index, { ...part, text });
  const prompt = render(messages.with(-1, { ...final, content }));
  budget.spend(prompt.length >> 2);
  const end = prompt.lastIndexOf(MARKER);
  const trimmed = stripEnd(prompt.slice(0, end));
  const said = strip(part.text);
  if (end < 0 || !(trimmed.endsWith(said) || contains(prompt, said))) {
    throw cannotContinue('the chat template drops or rewrites it');
  }
  return prompt[end + MARKER.length] === ' ' ? prompt.slice(0, end) : trimmed;
}
