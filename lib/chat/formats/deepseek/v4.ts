import type { Data } from '../../../python/data';
import { fail } from '../../../python/errors';
import type { Message, Part } from '../../conversation';
import type { ChatFormatFactory } from '../../format';
import { isSystem, partsOf } from '../../messages';
import { shapeContent } from '../content';
import { systemFirst } from '../late-system';
import { type Chat, deepseekFormat } from './chat';
import { BEGIN, Dsml, joined, promptOf, schemas } from './markup';
import { fillIn, keptTurns, mergeTurns, type Style, type Turn, toolList, writeTurns } from './turns';

const DSML = new Dsml({ calls: 'tool_calls', invoke: 'invoke', parameter: 'parameter' });

const HIGH_EFFORT = `Reasoning Effort: Absolute maximum with no shortcuts permitted.
You MUST be very thorough in your thinking and comprehensively decompose the problem to resolve the root cause, rigorously stress-testing your logic against all potential paths, edge cases, and adversarial scenarios.
Explicitly write out your entire deliberation process, documenting every intermediate step, considered alternative, and rejected hypothesis to ensure absolutely no assumption is left unchecked.

`;

const MAX_EFFORT = `Reasoning Effort: Beyond maximum — exhaustive, relentless, and uncompromising.
You MUST reason with the utmost depth and rigor, leaving absolutely nothing to chance: exhaustively decompose the problem into its most fundamental components, trace every causal chain to its root, and resolve the underlying cause rather than any surface symptom.
Do not stop reasoning until you have independently verified the solution from multiple angles and are certain that no assumption remains unchecked and no error remains undiscovered.

`;

const EFFORTS = new Map<unknown, string>(Object.entries({ minimal: '', low: '', medium: '', max: MAX_EFFORT }));

function textOfPart(part: Part, role: string) {
  if (part.type === 'text') return part.text;
  return role === 'tool' ? `[Unsupported ${part.type}]` : fail(`only a tool's result may hold a ${part.type}`);
}

function turnOf(message: Message, chat: Chat, tools: readonly Data[] = message.tools ?? []): Turn {
  const texts = partsOf(shapeContent(message, true)).map((part) => textOfPart(part, message.role));
  const listsTools = tools.length > 0;
  const appendix = listsTools ? toolList(DSML, schemas(tools)) : DSML.calls(chat.callsOf(message));
  return { ...message, text: joined(texts, '\n\n'), appendix, listsTools };
}

const isQuestion = ({ role }: Turn) => role === 'user' || role === 'developer';

function write(chat: Chat): string[] {
  let messages = systemFirst(chat);
  if (chat.tools.length > 0 && !messages.some(isSystem)) messages = [{ role: 'system' }, ...messages];
  const first = messages.findIndex(isSystem);
  const turns = messages.map((message, index) => turnOf(message, chat, index === first ? chat.tools : undefined));
  const effort = chat.kwargs.reasoning_effort;
  const style: Style = {
    thinks: (chat.thinks ?? true) && effort !== 'none',
    isQuestion,
    systemMark: () => '',
    isCued: (turn, _, next) => isQuestion(turn) || (isSystem(turn) && next?.role !== 'latest_reminder'),
    // V4 heeds neither add_generation_prompt nor continue_final_message.
    ending: 'cued',
  };
  const preface = style.thinks ? (EFFORTS.get(effort) ?? HIGH_EFFORT) : '';
  return [BEGIN, preface, ...writeTurns(keptTurns(mergeTurns(turns), chat, style), style)];
}

export const deepseekV4: ChatFormatFactory = (config) => ({
  ...deepseekFormat(config, (chat) => [promptOf(write(chat))]),
  fillIn,
});
