import type { Message, Part } from '../chat';
import { toMap } from '../python/data';
import { invalidField, type Path, uncountable, uncountableType, wellFormed } from '../refusals';
import type { ExactJson } from './exact-json';
import type { ChatContent, ChatContentPart } from './types.generated';

type SentPart = Exclude<ChatContentPart, string>;

const FIELD_BY_TYPE = new Map<unknown, keyof SentPart>([
  ['text', 'text'],
  ['input_text', 'text'],
  ['output_text', 'text'],
  ['refusal', 'refusal'],
  ['thinking', 'thinking'],
  ['tool_reference', 'name'],
]);

const MEDIA = /image|audio|video|file|document|embeds/;

/** The keys of every kind of part that vLLM knows. It hands any other key to the template. */
const KNOWN_KEYS = new Set([
  ...['type', 'text', 'refusal', 'thinking', 'closed', 'name', 'prompt_cache_breakpoint', 'uuid', 'data', 'file'],
  ...[
    'image_url',
    'image_pil',
    'image_embeds',
    'audio_url',
    'input_audio',
    'audio_embeds',
    'video_url',
    'video_embeds',
  ],
]);

function readPart(part: ChatContentPart, path: Path, json: ExactJson): Part {
  if (typeof part === 'string') return { type: 'text', text: wellFormed(part, path) };
  const keys = Object.keys(part);
  // vLLM goes by a part's keys when it has no type, or has a cache id.
  if ((part.type == null || keys.includes('uuid')) && keys.some((key) => MEDIA.test(key))) {
    throw uncountable(path, 'holds media');
  }
  const field = FIELD_BY_TYPE.get(part.type);
  if (!field) {
    if (part.type && MEDIA.test(part.type)) throw uncountableType(path, part.type);
    throw invalidField([...path, 'type'], `must be ${[...FIELD_BY_TYPE.keys()].join(' or ')}.`);
  }
  const text = part[field];
  if (text == null) throw invalidField([...path, field], 'is missing. Add it.');
  wellFormed(text, [...path, field]);
  if (field === 'name') return { type: 'tool_reference', name: text };
  const aliased = part.type !== 'text';
  if (keys.every((key) => KNOWN_KEYS.has(key))) return { type: 'text', text, aliased };
  const extras = [...toMap(json.dict(part, path))].filter(([key]) => !KNOWN_KEYS.has(key));
  return { type: 'text', text, aliased, extras: new Map(extras) };
}

export function readContent(content: ChatContent | undefined, path: Path, json: ExactJson): Message['content'] {
  if (typeof content === 'string') return wellFormed(content, path);
  return content?.map((part, index) => readPart(part, [...path, index], json));
}
