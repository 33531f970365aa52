import type { Data } from '../../../python/data';
import { fail } from '../../../python/errors';
import type { Message } from '../../conversation';
import type { ChatFormatFactory } from '../../format';
import { shapeContent } from '../content';
import { systemFirst } from '../late-system';
import { type Chat, checkContinuable, deepseekFormat, unknownRole } from './chat';
import { ASSISTANT, BEGIN, cue, Dsml, END, END_THINKING, promptOf, schemas, USER } from './markup';

const DSML = new Dsml({ calls: 'function_calls', invoke: 'invoke', parameter: 'parameter' });

const GUIDE = `## Tools
You have access to a set of tools you can use to answer the user's question.
You can invoke functions by writing a "${DSML.opening}" block like the following as part of your reply to the user:
${DSML.example('$FUNCTION_NAME')}
String and scalar parameters should be specified as is without any escaping or quotes, while lists and objects should use JSON format. The "string" attribute should be set to "true" for string type parameters and "false" for other types (numbers, booleans, arrays, objects).
If the thinking_mode is enabled, then after function results you should strongly consider outputting a thinking block. Here is an example:
${DSML.block(['...'])}
<function_results>
...
</function_results>
<think>...thinking about results</think>
Here are the functions available in JSONSchema format:`;

const toolList = (tools: readonly Data[] = []) =>
  tools.length > 0 ? `\n\n${GUIDE}\n<functions>\n${schemas(tools)}\n</functions>\n` : '';

const isDeveloper = ({ role }: Message) => role === 'developer';

function write(chat: Chat): string[] {
  const { thinks = false, addGenerationPrompt } = chat;
  const messages = systemFirst(chat);
  const last = messages.length - 1;
  const lastQuestion = messages.findLastIndex((message) => message.role === 'user' || isDeveloper(message));
  checkContinuable(chat);
  if (thinks && messages[last]?.role === 'user' && messages.some(isDeveloper))
    fail("with thinking, a developer's message cannot come before a user's last one");
  let lastAnswer = -1;

  function question(text: string, index: number) {
    return [USER, text, index < last || addGenerationPrompt ? ASSISTANT + cue(thinks && index === lastQuestion) : ''];
  }

  function result(text: string, index: number) {
    const ordinal = index - lastAnswer;
    // For a result that opens the prompt, vLLM looks back round to the last message.
    const calls = messages[index === 0 && chat.tools.length === 0 ? last : lastAnswer]?.toolCalls?.length ?? 0;
    if (ordinal > calls) fail("a tool's result answers no call of the message before it");
    const closing = ordinal === calls ? `\n</function_results>\n\n${cue(thinks && index > lastQuestion)}` : '';
    return [ordinal === 1 ? '\n\n<function_results>' : '', '\n<result>', text, '</result>', closing];
  }

  function answer(message: Message, text: string, index: number) {
    lastAnswer = index;
    const { reasoning = '' } = message;
    const calls = DSML.calls(chat.callsOf(message));
    const isOpen = chat.continueFinalMessage && index === last;
    let thought: string[] = [];
    if (thinks && index > lastQuestion) {
      if (!reasoning && !message.toolCalls)
        fail('with thinking, an answer to the last question needs reasoning or calls');
      thought = isOpen && !text && !calls ? [reasoning] : [reasoning, END_THINKING];
    }
    if (isOpen) return [...thought, text, calls];
    return [...thought, text, calls, END, index === last && addGenerationPrompt ? ASSISTANT + cue(thinks) : ''];
  }

  const turns = messages.flatMap((message, index) => {
    const text = shapeContent(message, false).content as string;
    if (message.role === 'system') return text;
    if (message.role === 'user') return question(text, index);
    if (message.role === 'tool') return result(text, index);
    if (message.role === 'assistant') return answer(message, text, index);
    if (!isDeveloper(message)) return unknownRole(message.role);
    if (!text) fail("a developer's message is empty");
    return question(`${toolList(message.tools)}\n\n# The user's message is: ${text}`, index);
  });
  return [BEGIN, toolList(chat.tools), ...turns];
}

export const deepseekV32: ChatFormatFactory = (config) => deepseekFormat(config, (chat) => [promptOf(write(chat))]);
