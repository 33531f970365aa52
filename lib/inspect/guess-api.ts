// The playground's page is compiled with this file too.
import { isRecord } from '../options';

const ANTHROPIC_BLOCKS = ['tool_use', 'tool_result', 'redacted_thinking'];

const recordsIn = (list: unknown) => (Array.isArray(list) ? list.filter(isRecord) : []);

/** By what only Anthropic's API has. A plain chat is the same in both. */
const isAnthropic = ({ system, tools, messages }: Record<string, unknown>) =>
  system != null ||
  recordsIn(tools).some((tool) => 'input_schema' in tool) ||
  recordsIn(messages)
    .flatMap(({ content }) => recordsIn(content))
    .some((block) => ANTHROPIC_BLOCKS.includes(block.type as string) || 'source' in block || 'signature' in block);

/** The API that a body is written for, as far as its fields tell. */
export function guessApi(body: Record<string, unknown>) {
  if (body.messages != null) return isAnthropic(body) ? 'messages' : 'chat';
  if (body.input != null) return 'responses';
  return body.prompt != null ? 'completions' : undefined;
}
