import { TokenizeError } from '../../../errors';
import { truthy } from '../../../python/compare';
import { type Data, type DataDict, toMap } from '../../../python/data';
import { fail } from '../../../python/errors';
import type { Message, Part } from '../../conversation';
import type { ChatFormatFactory } from '../../format';
import { isSystem, partsOf, textOf } from '../../messages';
import { type Chat, checkContinuable, deepseekFormat, unknownRole } from './chat';
import { BEGIN, Dsml, joined, type Quote, schemas, signatureOf, toJson } from './markup';
import { Quoting } from './quoting';
import { fillIn, keptTurns, mergeTurns, type Style, type Turn, toolList, writeTurns } from './turns';

const DSML = new Dsml({ calls: ' calls', invoke: ' invoke', parameter: ' parameter' });
const SYSTEM = '<｜System｜>';
const ROLES = ['system', 'developer', 'user', 'assistant', 'tool'];
const EFFORTS = new Map<unknown, number>(Object.entries({ low: 50, high: 75, xhigh: 75, max: 100 }));

function effortLine(effort: Data): string {
  const level = EFFORTS.get(effort) ?? effort;
  if (typeof level !== 'number' || !Number.isInteger(level) || level < 1 || level > 100)
    return fail('reasoning_effort must be none, low, high, xhigh or max, or from 1 to 100 in chat_template_kwargs');
  return `Reasoning Effort: ${level} (range 1-100, the higher the value, the more thorough the reasoning)\n\n`;
}

const isDeferred = (tool: Data) =>
  [tool as DataDict, signatureOf(tool)].some((dict) => truthy(toMap(dict).get('defer_loading') ?? null));

const shown = (tool: Data) => ({
  function: new Map([...toMap(signatureOf(tool))].filter(([key, value]) => key !== 'defer_loading' && value !== null)),
});

function textOfPart(part: Part) {
  if (part.type !== 'text' || !(part.thinking || part.refusal)) return textOf(part);
  return part.refusal === 'message' ? '' : fail('it takes no thinking or refusal among the parts of a message');
}

function turnsOf(chat: Chat, quote: Quote, quoteAssistant: Quote): Turn[] {
  const listed = chat.tools.filter((tool) => !isDeferred(tool)).map(shown);
  if (chat.tools.length > 0 && listed.length === 0) fail('at least one tool must be without defer_loading');
  const byName = new Map(chat.tools.map((tool) => [toMap(signatureOf(tool)).get('name'), shown(tool)]));
  const needsSystem = listed.length > 0 && !chat.messages.some(isSystem);
  const messages: Message[] = needsSystem ? [{ role: 'system' }, ...chat.messages] : chat.messages;
  const first = listed.length > 0 ? messages.findIndex(isSystem) : -1;

  function turnOf(message: Message, tools: readonly Data[] = message.raw?.tools ?? []): Turn {
    if (!ROLES.includes(message.role)) unknownRole(message.role);
    const quoteOwn = message.role === 'assistant' ? quoteAssistant : quote;
    const listsTools = tools.length > 0;
    let appendix = listsTools ? toolList(DSML, quote(schemas(tools))) : DSML.calls(chat.callsOf(message), quote);
    const responseFormat = message.raw?.responseFormat ?? null;
    if (truthy(responseFormat))
      appendix += `\n\n## Response Format:\n\nYou MUST strictly adhere to the following schema to reply:\n${quote(toJson(responseFormat))}`;
    const text = joined(partsOf(message).map(textOfPart).map(quoteOwn), '\n\n');
    return { ...message, text, reasoning: quoteOwn(message.reasoning ?? ''), appendix, listsTools };
  }

  // The tools that a turn refers to are listed after it.
  let found: Data[] = [];
  return messages.flatMap((message, index) => {
    const turn = turnOf(message, index === first ? listed : undefined);
    for (const part of byName.size > 0 ? partsOf(message) : []) {
      if (part.type === 'tool_reference') found.push(byName.get(part.name) ?? fail('a tool_reference names no tool'));
    }
    if (found.length === 0 || ['user', 'tool'].includes(messages[index + 1]?.role)) return turn;
    const update = { role: 'system', text: `\n\n### Updated Tool Schemas\n\n${quote(schemas(found))}` };
    found = [];
    return [turn, update];
  });
}

const isLateSystem = (turn: Turn, index: number) => isSystem(turn) && index > 0;

function write(chat: Chat, quote: Quote, quoteAssistant: Quote): string[] {
  checkContinuable(chat);
  const effort = chat.kwargs.reasoning_effort ?? 'high';
  const preface = effort === 'none' ? '' : effortLine(effort);
  const closed = chat.continueFinalMessage ? 'open' : 'closed';
  const style: Style = {
    thinks: (chat.thinks ?? true) && effort !== 'none',
    isQuestion: (turn, index) => turn.role === 'developer' || turn.onlyResults === false || isLateSystem(turn, index),
    systemMark: (index) => (index > 0 ? SYSTEM : ''),
    isCued: (turn, index, next) => (turn.role === 'assistant' ? !next : index > 0 || !isSystem(turn)),
    ending: chat.addGenerationPrompt ? 'cued' : closed,
  };
  const kept = keptTurns(mergeTurns(turnsOf(chat, quote, quoteAssistant)), chat, style);
  const opening = kept.turns[0]?.role === 'system' ? SYSTEM : '';
  return [BEGIN, style.thinks ? SYSTEM + preface : opening, ...writeTurns(kept, style)];
}

export const deepseekV41: ChatFormatFactory = (config, { addedTokens }) => {
  const quoting = addedTokens && new Quoting(addedTokens);
  const format = deepseekFormat(config, (chat) => {
    if (quoting) return quoting.segmentsOf((quote, quoteAssistant) => write(chat, quote, quoteAssistant));
    throw new TokenizeError('unsupported_content', "This model's tokenizer cannot encode its chat format here.");
  });
  return { ...format, fillIn };
};
