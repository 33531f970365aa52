// Anthropic's API takes system messages in mid-conversation. vLLM moves them to the front for a model that does not.
import { compileTemplate } from '../../jinja';
import type { Conversation } from '../conversation';
import type { ChatConfig } from '../format';
import { mergeSystemMessages } from '../messages';
import { attempt, PROBE } from './probe';

/** vLLM asks this of bare Jinja, so a template also fails for want of special tokens or transformers' additions. */
function acceptsLateSystem(source: string | null): boolean {
  if (!source || /\{%[-+]?\s*generation\s*[-+]?%\}/.test(source)) return false;
  const messages = ['system', 'user', 'system', 'user'].map((role) => ({ role, content: 't' }));
  const bare = `{% set strftime_now = an_undefined_name %}${source}`;
  const variables = { messages, add_generation_prompt: false };
  return attempt(() => compileTemplate(bare).render(variables, PROBE)) !== undefined;
}

/** The messages, for a format that has no place for a late one. */
export const systemFirst = ({ dialect, messages }: Pick<Conversation, 'dialect' | 'messages'>) =>
  dialect === 'anthropic' ? mergeSystemMessages(messages, '') : messages;

/** The same, unless all of the model's templates have such a place. They are tried when that first matters. */
export function systemFirstIfNeeded({ templates }: ChatConfig): typeof systemFirst {
  let accepts: boolean | undefined;
  return (conversation) => {
    const merged = accepts ? conversation.messages : systemFirst(conversation);
    if (merged === conversation.messages) return merged;
    accepts ??= [...new Set(Object.values(templates))].every(acceptsLateSystem);
    return accepts ? conversation.messages : merged;
  };
}
