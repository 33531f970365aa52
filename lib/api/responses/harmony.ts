// What of a Responses body matters only to gpt-oss, for which vLLM reads it with other code.
import { type HarmonyMessage, harmonyCall, harmonyResult, type ResponsesDetails } from '../../chat/harmony-message';
import { isInstruction } from '../../chat/messages';
import type { ResponsesEarlierMessage, ResponsesRequest } from '../types.generated';
import type { SentTool } from './tools';

const TOOL_TYPES = ['function', 'web_search_preview', 'code_interpreter', 'mcp'];
const OTHER_ITEMS = /^(custom_tool_call|tool_search)/;

/** A message in Harmony's own shape, or in that of chat completions. */
function readEarlierMessage(sent: ResponsesEarlierMessage): HarmonyMessage[] {
  const { author, role = '', name, content, channel, recipient, content_type: contentType } = sent;
  const texts = Array.isArray(content) ? content.map(({ text }) => text ?? '') : [content ?? ''];
  if (author) return [{ role: author.role, name: author.name, texts, channel, recipient, contentType }];
  if (role === 'tool') {
    const result = harmonyResult(name?.replace(/^functions\./, '') ?? '', texts.join(''));
    return [name ? result : { ...result, name }];
  }
  if (role !== 'assistant' || !sent.tool_calls?.length) return [{ role, texts }];
  return sent.tool_calls.map((call) => harmonyCall(call.function.name, call.function.arguments ?? ''));
}

function findBeyondFunctions({ input }: ResponsesRequest, tools: SentTool[]) {
  const item = Array.isArray(input) ? input.findIndex(({ type }) => OTHER_ITEMS.test(type ?? '')) : -1;
  return item >= 0 ? ['input', item] : tools.find(({ tool }) => !TOOL_TYPES.includes(tool.type))?.path;
}

export function readResponsesDetails(body: ResponsesRequest, tools: SentTool[]): ResponsesDetails {
  const earlier = body.previous_input_messages?.flatMap(readEarlierMessage) ?? [];
  return {
    hasEmptyInstructions: body.instructions === '',
    hasEmptyInput: body.input === '' && Boolean(body.previous_input_messages?.length),
    continuesStored: body.previous_response_id != null,
    earlierMessages: earlier.filter((message) => !isInstruction(message)),
    beyondFunctions: findBeyondFunctions(body, tools),
  };
}
