// A chat format may move, merge, trim, escape or drop a message. To see where one went, its texts get marks, which are
// then looked for in the prompt. That takes one more render, however many messages there are, and suits every format.

import { randomBytes } from 'node:crypto';
import type { Conversation, Message, Part, ToolCall, TurnItem } from '../chat/conversation';
import { dumps } from '../python/json-dumps';
import { closingQuote } from '../python/json-scan';
import { SPACE, skipSpaceBack } from '../python/strings';

/** A place in a message. The message is known to reach `before` and `after` it by so many characters. */
export interface Mark {
  message: number;
  before: number;
  after: number;
}

/** Formats refuse a function's name of over 64 characters, so a longer one has no room for a mark. */
const LONGEST_MARKED_NAME = 48;
/** A template may drop all that comes before a tag such as `</think>`, and the first mark with it. */
const TEXT_STARTS = new RegExp(`^${SPACE}*|</\\w+>${SPACE}*`, 'g');

function isJsonContainer(text: string) {
  try {
    return /^\s*[[{]/.test(text) && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

export class Marker {
  /** Letters and digits pass every escape, and no text holds these by chance. The 0 keeps keys in their sorted order. */
  private readonly key = `0q${randomBytes(4).toString('hex')}`;
  private readonly marks: Mark[] = [];
  private message = 0;

  /** A copy of the conversation, with marks. */
  markAll(conversation: Conversation): Conversation {
    const messages = conversation.messages.map((message, index) => {
      this.message = index;
      return this.markMessage(message);
    });
    return { ...conversation, messages };
  }

  /** A prompt without its marks, and where each first was. */
  remove(marked: string) {
    const places = new Map<Mark, number>();
    let removed = 0;
    const text = marked.replace(new RegExp(`${this.key}(\\d+)z`, 'g'), (spelling, number, at) => {
      places.getOrInsert(this.marks[number], at - removed);
      removed += spelling.length;
      return '';
    });
    return { text, places };
  }

  private mark(before = 0, after = 0) {
    return `${this.key}${this.marks.push({ message: this.message, before, after }) - 1}z`;
  }

  private markMessage(message: Message): Message {
    const { content, reasoning, toolCalls, items } = message;
    return {
      ...message,
      content: Array.isArray(content) ? content.map((part) => this.markPart(part)) : content && this.markText(content),
      reasoning: reasoning && this.markText(reasoning),
      toolCalls: toolCalls?.map((call) => this.markCall(call)),
      items: items?.map((item) => this.markItem(item)),
    };
  }

  private markItem(item: TurnItem): TurnItem {
    if (item.type === 'call') return { ...item, call: this.markCall(item.call) };
    if (item.type === 'message') return { ...item, parts: item.parts.map((part) => this.markPart(part)) };
    return { ...item, texts: item.texts.map((text) => this.markText(text)) };
  }

  private markPart(part: Part): Part {
    return part.type === 'text' ? { ...part, text: this.markText(part.text) } : part;
  }

  private markCall(call: ToolCall): ToolCall {
    const name = call.name.length <= LONGEST_MARKED_NAME ? this.mark() + call.name : call.name;
    const args = typeof call.arguments === 'string' ? call.arguments : dumps(call.arguments);
    return { ...call, name, arguments: isJsonContainer(args) ? this.markJson(args) : this.markText(args) };
  }

  /** Inside the white space at both ends, which a template may trim. */
  private markText(text: string) {
    if (text.includes('"') && isJsonContainer(text)) return this.markJson(text);
    const trimmed = text.slice(0, skipSpaceBack(text));
    if (!trimmed) return text;
    return trimmed.replace(TEXT_STARTS, (start) => start + this.mark()) + this.mark() + text.slice(trimmed.length);
  }

  /** At the end of each string, since a format may parse the text, and write its members in any order. */
  private markJson(json: string) {
    let marked = '';
    let done = 0;
    for (let open = json.indexOf('"'); open >= 0;) {
      const close = closingQuote(json, open);
      open = json.indexOf('"', close + 1);
      marked += json.slice(done, close) + this.mark(done === 0 ? close : 0, open < 0 ? json.length - close : 0);
      done = close;
    }
    return marked + json.slice(done);
  }
}
