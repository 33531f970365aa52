import type { Data } from '../../../python/data';
import { uncountable } from '../../../refusals';
import type { MistralSettings } from '../../../tokenizer';
import type { Conversation } from '../../conversation';
import type { ChatConfig } from '../../format';
import { templateVariables } from '../variables';
import { refusal } from './turns';

const ANY_JSON = { anyOf: [{ type: 'object' }, { type: 'array' }] };

/** Kwargs that vLLM hands to Mistral's library as fields of the request. */
const UNFOLLOWED_KWARGS = ['tools', 'response_format'];

/** The request's settings that the prompt shows, in the order of their names. Null if there are none. */
export function shownSettings(
  conversation: Conversation,
  config: ChatConfig,
  { version, shown }: MistralSettings,
): Data {
  const unfollowed = UNFOLLOWED_KWARGS.find((name) => conversation.kwargs?.get(name) ?? config.kwargs[name]);
  if (unfollowed) throw uncountable(['chat_template_kwargs', unfollowed], "goes to Mistral's own library");
  const asked = templateVariables(config, conversation).reasoning_effort ?? null;
  const lowest = shown?.efforts?.values.includes('none') ? 'none' : 'low';
  const effort = conversation.reasoningEffort === 'lowest' ? lowest : asked;
  if (version < 15 && effort !== null) throw refusal('takes no reasoning effort before v15', 'reasoning_effort');

  const settings = new Map<string, Data>();
  const format = conversation.responseFormat;
  if (shown?.jsonSchema && format)
    settings.set('json_schema', format.type === 'json_schema' ? format.schema : ANY_JSON);
  if (shown?.efforts) {
    const { values, default: usual } = shown.efforts;
    const chosen = values.find((value) => value === (effort ?? usual));
    if (!chosen) throw refusal(`takes only the reasoning efforts ${values.join(', ')}`, 'reasoning_effort');
    settings.set('reasoning_effort', chosen);
  }
  return settings.size > 0 ? settings : null;
}
