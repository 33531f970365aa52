import type { Data, DataDict } from '../python/data';
import type { Path } from '../refusals';
import type { ResponsesDetails } from './harmony-message';

export interface TextPart {
  type: 'text';
  text: string;
  /** Whether it was sent under another type that counts as text, such as `input_text`. */
  aliased?: boolean;
  /** Set if it was sent as `thinking`. */
  thinking?: { closed: boolean };
  /** Set if it was sent as a refusal: in a part, or in the message's own field. */
  refusal?: 'part' | 'message';
  /** The client's other keys, such as `cache_control`, which a template sees too. */
  extras?: ReadonlyMap<string, Data>;
}

export type PicturePart = {
  type: 'picture';
  /** The client's own string, unchecked. It may be megabytes long. */
  source: string;
  /** A URL may be a `data:` URL. Bare base64 comes from Anthropic's API. */
  form: 'url' | 'base64';
  /** Where the part is in the body. */
  path: Path;
  /** The client's other keys, which a template sees too. */
  extras?: ReadonlyMap<string, Data>;
};

export type Part = TextPart | PicturePart | { type: 'tool_reference'; name: string };

/** A function that the model may call, whichever API declared it. */
export interface Tool {
  name: string;
  description?: string | null;
  parameters: DataDict | null;
  strict?: boolean | null;
  deferLoading?: boolean | null;
  /** The same flag where a chat completions request sets it beside `function`, not inside. */
  outerDeferLoading?: boolean | null;
}

export interface ToolCall {
  id: string;
  name: string;
  /** The client's own text, which need not be JSON, or an object where the API sends one. */
  arguments: string | DataDict;
  /** Where the arguments are in the body. */
  path: Path;
  /** The client's other keys, such as `index`, beside `function` and inside it. */
  extras?: ReadonlyMap<string, Data>;
  functionExtras?: ReadonlyMap<string, Data>;
}

/** An item of the Responses API. A call has its name without the namespace here. */
export type TurnItem =
  { type: 'message'; parts: Part[] } | { type: 'reasoning'; texts: string[] } | { type: 'call'; call: ToolCall };

export interface Message {
  role: string;
  content?: string | Part[];
  toolCalls?: ToolCall[];
  reasoning?: string;
  toolCallId?: string;
  name?: string;
  task?: string;
  /** A developer message's own tools, as they were sent. */
  tools?: DataDict[];
  /** A system or developer message's `tools` and `response_format`. Only DeepSeek V4.1 reads them. */
  raw?: { tools?: DataDict[]; responseFormat?: Data };
  /** The items that an assistant's turn was joined from, whole and in order. */
  items?: TurnItem[];
  /** The tools that a tool search found, which `content` spells out. Some templates take their names instead. */
  loadedTools?: string[];
}

/** A chat from any API, converted as far as is possible without knowing the model. */
export interface Conversation {
  /** vLLM treats a few things differently for Anthropic's and the Responses API. */
  dialect: 'chat' | 'anthropic' | 'responses';
  messages: Message[];
  tools: Tool[] | null;
  documents?: Data;
  kwargs?: ReadonlyMap<string, Data>;
  /** `mm_processor_kwargs`: settings for the model's picture processor. */
  processorKwargs?: Readonly<Record<string, unknown>>;
  /** The shape that the reply must have, which a few formats show to the model. */
  responseFormat?: { type: 'json_object' } | { type: 'json_schema'; schema: DataDict };
  /** Whether the chat is only to be tokenized. vLLM checks less then. */
  isTokenizeCall?: boolean;
  /** `lowest` stands for whichever effort turns thinking off in the model's template. */
  reasoningEffort?: 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max' | 'lowest';
  addGenerationPrompt: boolean;
  continueFinalMessage: boolean;
  /** The request's own template, from `chat_template` or from inside the kwargs. */
  chatTemplate?: string;
  /** Where the first encrypted reasoning is. The messages are without it. */
  encryptedAt?: Path;
  responses?: ResponsesDetails;
}
