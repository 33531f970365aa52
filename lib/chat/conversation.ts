import type { Data } from '../jinja/data';

export type Dict = ReadonlyMap<string, Data> | { readonly [key: string]: Data };

interface TextPart {
  type: 'text';
  text: string;
  /** Whether it was sent under another type that counts as text, such as `input_text`. */
  aliased?: boolean;
  /** The client's other keys, such as `cache_control`, which a template sees too. */
  extras?: ReadonlyMap<string, Data>;
}

export type Part = TextPart | { type: 'tool_reference'; name: string };

export interface Message {
  role: string;
  content?: string | Part[];
  toolCalls?: Dict[];
  reasoning?: string;
  toolCallId?: string;
  name?: string;
  task?: string;
  tools?: Dict[];
}

/** A chat from any API, converted as far as is possible without knowing the model. */
export interface Conversation {
  /** vLLM treats a few things differently for Anthropic's and the Responses API. */
  dialect: 'chat' | 'anthropic' | 'responses';
  messages: Message[];
  tools: Dict[] | null;
  documents?: Data;
  kwargs?: ReadonlyMap<string, Data>;
  /** `lowest` stands for whichever effort turns thinking off in the model's template. */
  reasoningEffort?: 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max' | 'lowest';
  addGenerationPrompt: boolean;
  continueFinalMessage: boolean;
  /** The request's own template, from `chat_template` or from inside the kwargs. */
  chatTemplate?: string;
}

/** What a model contributes to its chats. */
export interface ChatConfig {
  /** Null where the model has no template for such a chat. */
  templates: { plain: string | null; withTools: string | null };
  /** The templates that a trusted request may ask for by name. */
  namedTemplates: ReadonlyMap<string, string>;
  /** Names the format that vLLM writes for this model without a template. */
  nativeFormat: string | null;
  contentFormat: 'auto' | 'string' | 'openai';
  specialTokens: Record<string, string>;
  kwargs: Record<string, Data>;
}
