import type { Budget } from '../../../budget';
import { invalidRequest } from '../../../errors';
import type { Segment } from '../../format';
import type { HarmonyMessage } from '../../harmony-message';

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool'];
const CONSTRAIN = /^<\|constrain\|>/;
const STEPS_PER_MESSAGE = 40;

/** Tools' names and indentation repeat, so a prompt can be far longer than its request. */
export function checkLength(length: number, { limits: { templateOutput } }: Budget): void {
  if (length <= templateOutput) return;
  throw invalidRequest(
    `The prompt is over ${templateOutput} characters (limits.templateOutput). Send less.`,
    'messages',
  );
}

/** Frames each message with control tokens, and opens the assistant's turn. A client's text never yields a control token. */
export function writeMessages(
  messages: HarmonyMessage[],
  controlId: (token: string) => number,
  budget: Budget,
): Segment[] {
  budget.spend(messages.length * STEPS_PER_MESSAGE);
  const segments: Segment[] = [];
  let length = 0;

  const control = (token: string) => segments.push({ id: controlId(token) });

  function write(text: string): void {
    length += text.length;
    if (text) segments.push({ text, parsesSpecial: false });
  }

  function writeHeader({ role, name, recipient, channel, contentType }: HarmonyMessage): void {
    if (!ROLES.includes(role)) throw invalidRequest(`gpt-oss takes only the roles ${ROLES.join(', ')}.`, 'messages');
    if (role !== 'tool') write(role);
    if (name) write(role === 'tool' ? name : `:${name}`);
    const address = recipient && recipient !== 'all' ? ` to=${recipient}` : '';
    const type = contentType?.replace(CONSTRAIN, '');
    // vLLM writes the assistant's calls as gpt-oss first knew them: the address ahead of the channel, and a bare type.
    const isCall = role === 'assistant' && !name && channel === 'commentary' && address && type;
    const addressFollows = channel === 'commentary' && !isCall;
    if (!addressFollows) write(address);
    if (channel) control('<|channel|>');
    write(isCall ? `${channel} ${type}` : (channel ?? ''));
    if (addressFollows) write(address);
    if (!type || isCall) return;
    write(' ');
    control('<|constrain|>');
    write(type);
  }

  for (const message of messages) {
    control('<|start|>');
    writeHeader(message);
    control('<|message|>');
    for (const text of message.texts) write(text);
    control(message.role === 'assistant' && message.recipient ? '<|call|>' : '<|end|>');
  }
  control('<|start|>');
  write('assistant');
  checkLength(length, budget);
  return segments;
}
