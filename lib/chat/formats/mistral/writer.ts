import type { Budget } from '../../../budget';
import { announced } from '../../../python/announced';
import type { Data } from '../../../python/data';
import { dumps, UNICODE_STYLE } from '../../../python/json-dumps';
import type { Tool, ToolCall } from '../../conversation';
import type { Segment } from '../../format';
import { argumentsOf, parseJson } from '../../tools';
import { type Chunk, PARAGRAPH, type Turn } from './turns';

/** Writes the turns of one chat. No text is joined across a control token or a chunk's end. */
export class Writer {
  readonly segments: Segment[] = [];

  constructor(
    private readonly version: number,
    private readonly controlId: (token: string) => number,
    private readonly budget: Budget,
  ) {}

  control(token: string) {
    this.segments.push({ id: this.controlId(token) });
  }

  tools(tools: Tool[]) {
    const shown = tools.map(({ name, description, parameters }) => ({
      type: 'function',
      function: { name, description: description ?? '', parameters: parameters ?? {} },
    }));
    this.between('AVAILABLE_TOOLS', [this.json(shown)]);
  }

  settings(settings: Data) {
    this.between('MODEL_SETTINGS', [this.json(settings)]);
  }

  system({ chunks }: Turn) {
    this.between('SYSTEM_PROMPT', chunks);
  }

  user({ chunks }: Turn, systemPrompt: string) {
    const [first = '', second] = chunks;
    const lead = systemPrompt && systemPrompt + PARAGRAPH;
    if (typeof first === 'string' && !second) return this.between('INST', [lead + first]);
    // A lone picture goes before the text that it follows.
    this.between('INST', [lead, ...(typeof first === 'string' && chunks.length === 2 ? [second, first] : chunks)]);
  }

  assistant({ chunks, calls }: Turn) {
    const [first] = chunks;
    if (chunks.length === 1 && typeof first === 'string') this.chunk(withoutLastSpaces(first));
    else for (const chunk of chunks) this.chunk(chunk);
    if (this.version >= 11) for (const call of calls) this.call(call);
    else if (calls.length > 0) {
      this.control('[TOOL_CALLS]');
      this.chunk(
        this.json(calls.map((call) => ({ name: call.name, arguments: argumentsOf(call, this.budget), id: call.id }))),
      );
    }
  }

  tool({ chunks, callId }: Turn) {
    if (this.version >= 13) return this.between('TOOL_RESULTS', chunks);
    const text = chunks.join('');
    this.control('[TOOL_RESULTS]');
    if (this.version < 7) this.chunk(this.json({ content: this.resultOf(text), call_id: callId }));
    else {
      this.chunk(callId);
      this.control('[TOOL_CONTENT]');
      this.chunk(text);
    }
    this.control('[/TOOL_RESULTS]');
  }

  private call(call: ToolCall) {
    this.control('[TOOL_CALLS]');
    this.chunk(call.name);
    if (this.version < 13) {
      this.control('[CALL_ID]');
      this.chunk(call.id);
    }
    this.control('[ARGS]');
    this.chunk(this.json(argumentsOf(call, this.budget)));
  }

  private between(name: string, chunks: Chunk[]) {
    this.control(`[${name}]`);
    for (const chunk of chunks) this.chunk(chunk);
    this.control(`[/${name}]`);
  }

  private chunk(chunk: Chunk) {
    if (typeof chunk === 'string') {
      if (chunk) this.segments.push({ text: chunk, parsesSpecial: false });
    } else if (chunk.type === 'picture') this.segments.push({ picture: chunk });
    else {
      this.control('[THINK]');
      this.chunk(chunk.text);
      if (chunk.closed) this.control('[/THINK]');
    }
  }

  /** What the text spells if it is JSON, or else the text itself. */
  private resultOf(text: string): Data {
    if (text === '') return {};
    const value = parseJson(text, ['messages'], this.budget);
    return value === undefined ? text : value;
  }

  private json(value: Data) {
    return announced(this.budget, () => dumps(value, UNICODE_STYLE));
  }
}

function withoutLastSpaces(text: string) {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}
