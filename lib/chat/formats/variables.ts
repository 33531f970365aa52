import { invalidRequest } from '../../errors';
import { JINJA_GLOBALS } from '../../jinja/builtins/globals';
import { type Data, isDataDict } from '../../python/data';
import type { Conversation } from '../conversation';
import type { ChatConfig } from '../format';
import { toolData } from '../tools';

/** Arguments of vLLM's own calls to transformers, which a request may not set. */
const RESERVED = [
  'messages',
  'conversation',
  'tokenize',
  'padding',
  'max_length',
  'tokenizer_kwargs',
  'return_dict',
  'return_tensors',
];

/** Kwargs that never reach a template: transformers' other arguments and Jinja's globals. */
const WITHHELD = new Set([
  ...RESERVED,
  'chat_template',
  'continue_final_message',
  'truncation',
  'return_assistant_tokens_mask',
  'sanitize_control_tokens',
  ...JINJA_GLOBALS.keys(),
]);

function checkListOfDicts(name: string, value: Data): void {
  if (value === null || (Array.isArray(value) && value.every(isDataDict))) return;
  const param = `chat_template_kwargs.${name}`;
  throw invalidRequest(`${param} must be a list of objects.`, param);
}

/** Everything that the template sees but `messages`, from the weakest source to the strongest. */
export function templateVariables(config: ChatConfig, conversation: Conversation): Record<string, Data> {
  const { kwargs, reasoningEffort } = conversation;
  const variables: Record<string, Data> = { tools: null, documents: null, ...config.specialTokens };
  const set = (name: string, value: Data) => {
    if (!WITHHELD.has(name) && name !== '__proto__') variables[name] = value;
  };
  const defaults = Object.entries(config.kwargs);
  for (const [name, value] of defaults) set(name, value);
  if (conversation.tools) variables.tools = conversation.tools.map(toolData);

  if (kwargs) {
    const reserved = RESERVED.find((name) => kwargs.has(name));
    const param = `chat_template_kwargs.${reserved}`;
    if (reserved) throw invalidRequest(`${param} is set by the server. Remove it.`, param);
    const keepsUnset = conversation.dialect === 'responses' && defaults.length === 0;
    for (const [name, value] of kwargs) {
      if ((value !== null && value !== 'auto') || (keepsUnset && !(name === 'tools' && variables.tools))) {
        set(name, value);
      }
    }
  }

  if (conversation.documents) variables.documents = conversation.documents;
  if (reasoningEffort) {
    variables.reasoning_effort = reasoningEffort;
    if (!kwargs?.has('enable_thinking')) variables.enable_thinking = reasoningEffort !== 'none';
  }
  variables.add_generation_prompt = conversation.addGenerationPrompt;
  checkListOfDicts('tools', variables.tools);
  checkListOfDicts('documents', variables.documents);
  return variables;
}
