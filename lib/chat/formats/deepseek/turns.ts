// From V4 on, tools' results are part of the user's turn. This is what V4 and V4.1 have in common.

import { truthy } from '../../../python/compare';
import { fail } from '../../../python/errors';
import type { Message } from '../../conversation';
import { type Chat, unknownRole } from './chat';
import { ASSISTANT, cue, type Dsml, END, END_THINKING, USER } from './markup';

/** A message whose parts are written out. */
export interface Turn extends Pick<Message, 'role' | 'task' | 'toolCallId' | 'toolCalls'> {
  text: string;
  reasoning?: string;
  /** Its calls, or its list of tools. */
  appendix?: string;
  listsTools?: boolean;
  /** In a user's turn, in place of `text`: the texts of its messages, with the markup around them. */
  parts?: string[];
  /** In a user's turn: whether it holds only tools' results. */
  onlyResults?: boolean;
}

/** What differs between the versions. */
export interface Style {
  thinks: boolean;
  /** Whether thinking before this turn belongs to an earlier question. */
  isQuestion(turn: Turn, index: number): boolean;
  systemMark(index: number): string;
  /** Whether the assistant's cue follows this turn, if an answer or nothing comes next. */
  isCued(turn: Turn, index: number, next?: Turn): boolean;
  /** How the last turn ends: with a cue where one is due, closed, or open to be continued. */
  ending: 'cued' | 'closed' | 'open';
}

const TASKS = ['action', 'query', 'authority', 'domain', 'title', 'read_url'];

export const toolList = (dsml: Dsml, schemas: string) => `

## Tools

You have access to a set of tools to help answer the user's question. You can invoke tools by writing a "${dsml.opening}" block like the following:

${dsml.example('$TOOL_NAME')}

String parameters should be specified as is and set \`string="true"\`. For all other types (numbers, booleans, arrays, objects), pass the value in JSON format and set \`string="false"\`.

If thinking_mode is enabled (triggered by <think>), you MUST output your complete reasoning inside <think>...</think> BEFORE any tool calls or final response.

Otherwise, output directly after </think> with tool calls or final response.

### Available Tool Schemas

${schemas}

You MUST strictly follow the above defined tool name and parameter schemas to invoke tool calls.
`;

export const fillIn = (prefix: string, suffix: string) =>
  `<｜fim▁begin｜>${prefix}<｜fim▁hole｜>${suffix}<｜fim▁end｜>`;

const isResult = ({ role }: Turn) => role === 'tool';
const isFromUser = (turn: Turn) => turn.role === 'user' || isResult(turn);

/** The results keep their places among the texts, but take the order of their calls. */
function userTurn(group: Turn[], callOrder: Map<string | undefined, number>): Turn {
  const rank = ({ toolCallId }: Turn) => callOrder.get(toolCallId) ?? 0;
  const results = group.filter(isResult).sort((a, b) => rank(a) - rank(b));
  let next = 0;
  const parts = group.flatMap((turn, index) => {
    const gap = index > 0 ? '\n\n' : '';
    return isResult(turn) ? [gap, '<tool_result>', results[next++].text, '</tool_result>'] : [gap, turn.text];
  });
  const task = isResult(group[0]) ? undefined : group[0].task;
  return { role: 'user', task, text: '', parts, onlyResults: results.length === group.length };
}

/** Makes one turn of each run of a user's messages and tools' results. After a task, only results join it. */
export function mergeTurns(turns: Turn[]): Turn[] {
  const groups: Turn[][] = [];
  for (const turn of turns) {
    const first = groups.at(-1)?.[0];
    const isTask = first?.role === 'user' && first.task !== undefined;
    if (first && isFromUser(first) && (isTask ? isResult(turn) : isFromUser(turn))) groups.at(-1)?.push(turn);
    else groups.push([turn]);
  }
  let callOrder = new Map<string | undefined, number>();
  return groups.map((group) => {
    const [first] = group;
    if (first.toolCalls) callOrder = new Map(first.toolCalls.flatMap(({ id }, index) => (id ? [[id, index]] : [])));
    return isFromUser(first) ? userTurn(group, callOrder) : first;
  });
}

/** Without tools, the thinking of earlier questions is left out, and with it every role but the usual ones. */
export function keptTurns(merged: Turn[], { kwargs }: Chat, { thinks, isQuestion }: Style) {
  const keepsAll =
    (kwargs.drop_thinking !== undefined && !truthy(kwargs.drop_thinking)) || merged.some((turn) => turn.listsTools);
  if (keepsAll || !thinks) return { turns: merged, thinksFrom: thinks ? -1 : Infinity };
  const lastQuestion = merged.findLastIndex(isQuestion);
  const usual = ['system', 'user', 'assistant', 'latest_reminder'];
  const turns = merged.filter(({ role }, index) => index >= lastQuestion || usual.includes(role));
  return { turns, thinksFrom: turns.findLastIndex(isQuestion) };
}

export function writeTurns({ turns, thinksFrom }: ReturnType<typeof keptTurns>, style: Style): string[] {
  function body({ role, text, parts = [text], appendix = '', reasoning = '' }: Turn, index: number) {
    if (role === 'system') return [style.systemMark(index), text, appendix];
    if (role === 'latest_reminder') return ['<｜latest_reminder｜>', text];
    if (role === 'developer' && !text) return fail("a developer's message is empty");
    if (role === 'user' || role === 'developer') return [USER, ...parts, appendix];
    if (role !== 'assistant') return unknownRole(role);
    const isOpen = style.ending === 'open' && index === turns.length - 1;
    const showsThought = index > thinksFrom && turns[index - 1]?.task === undefined;
    const thought = isOpen && reasoning && !text && !appendix ? [reasoning] : [reasoning, END_THINKING];
    return [...(showsThought ? thought : []), text, appendix, isOpen ? '' : END];
  }

  function handOver(turn: Turn, index: number) {
    const next = turns.at(index + 1);
    if (next ? next.role !== 'assistant' && next.role !== 'latest_reminder' : style.ending !== 'cued') return '';
    const { task } = turn;
    if (task === undefined) return style.isCued(turn, index, next) ? ASSISTANT + cue(index >= thinksFrom) : '';
    if (!TASKS.includes(task)) fail(`a message's task must be one of ${TASKS.join(', ')}`);
    return `${task === 'action' ? ASSISTANT + cue(style.thinks) : ''}<｜${task}｜>`;
  }

  return turns.flatMap((turn, index) => [...body(turn, index), handOver(turn, index)]);
}
