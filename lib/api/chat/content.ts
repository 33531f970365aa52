import type { Message, Part, TextPart } from '../../chat';
import { invalidField, type Path } from '../../refusals';
import type { Reading } from '../reading';
import type { ChatContent, ChatContentPart } from '../types.generated';

type SentPart = Exclude<ChatContentPart, string>;

const FIELD_BY_TYPE = new Map<unknown, 'text' | 'refusal' | 'thinking' | 'name'>([
  ['text', 'text'],
  ['input_text', 'text'],
  ['output_text', 'text'],
  ['refusal', 'refusal'],
  ['thinking', 'thinking'],
  ['tool_reference', 'name'],
]);

const PICTURES = ['image_url', 'input_image'];
const MEDIA = /image|audio|video|file|document|embeds/;

/** The keys of every kind of part that vLLM knows. It hands any other key to the template. */
const KNOWN_KEYS = new Set([
  ...['type', 'text', 'refusal', 'thinking', 'closed', 'name', 'prompt_cache_breakpoint', 'uuid', 'data', 'file'],
  ...['image_url', 'image_pil', 'image_embeds', 'video_url', 'video_embeds'],
  ...['audio_url', 'input_audio', 'audio_embeds'],
]);

/** vLLM goes by a part's keys when it has no type, or has a cache id. */
function kindOf(part: SentPart) {
  if (part.type != null && part.uuid == null) return part.type;
  return 'image_url' in part ? 'image_url' : (Object.keys(part).find((key) => MEDIA.test(key)) ?? part.type);
}

function readPart(part: ChatContentPart, path: Path, reading: Reading): Part | undefined {
  if (typeof part === 'string') return { type: 'text', text: reading.text(part, path) };
  const kind = kindOf(part);
  const field = FIELD_BY_TYPE.get(kind);
  if (!field) {
    if (!kind || !MEDIA.test(kind)) {
      throw invalidField([...path, 'type'], `must be ${[...FIELD_BY_TYPE.keys(), ...PICTURES].join(' or ')}.`);
    }
    const source = typeof part.image_url === 'string' ? part.image_url : part.image_url?.url;
    if (source && PICTURES.includes(kind)) {
      return { type: 'picture', source, form: 'url', path, extras: reading.extras(part, KNOWN_KEYS, path) };
    }
    reading.leaveOutType(path, kind);
    return undefined;
  }
  const sent = part[field];
  if (sent == null) {
    if (kind === 'text' || kind === 'refusal') return undefined;
    throw invalidField([...path, field], 'is missing. Add it.');
  }
  const text = reading.text(sent, [...path, field]);
  if (field === 'name') return { type: 'tool_reference', name: text };
  const read: TextPart = {
    type: 'text',
    text,
    aliased: kind !== 'text',
    extras: reading.extras(part, KNOWN_KEYS, path),
  };
  if (field === 'thinking') read.thinking = { closed: part.closed ?? true };
  if (field === 'refusal') read.refusal = 'part';
  return read;
}

export function readContent(content: ChatContent | undefined, path: Path, reading: Reading): Message['content'] {
  if (typeof content === 'string') return reading.text(content, path);
  return content?.flatMap((part, index) => readPart(part, [...path, index], reading) ?? []);
}
