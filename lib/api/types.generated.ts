// Written by `npm run schemas` from schemas/*.json. Do not edit.

export type Schema =
  | AnthropicErrorReply
  | ChatCompletionsRequest
  | ChatList
  | ChatBody
  | ChatMessage
  | ChatContent
  | ChatContentPart
  | ChatToolCall
  | ChatTool
  | FunctionDefinition
  | ModelName
  | RequestId
  | TokenIds
  | CompletionTokens
  | ReasoningEffort
  | TemplateKwargs
  | ProcessorKwargs
  | ReplySchema
  | TokenizeOptions
  | GenerationOptions
  | TruncationOptions
  | CompletionsRequest
  | DetokenizeReply
  | DetokenizeRequest
  | EmbeddingsRequest
  | ErrorReply
  | MessagesCountReply
  | MessagesRequest
  | AnthropicMessage
  | AnthropicBlock
  | AnthropicImage
  | AnthropicToolUse
  | AnthropicToolResult
  | AnthropicToolChange
  | AnthropicTool
  | AnthropicResultBlock
  | RenderListReply
  | RenderReply
  | ResponsesCountReply
  | ResponsesRequest
  | ResponsesItem
  | ResponsesReasoning
  | ResponsesCall
  | ResponsesCallOutput
  | ResponsesTool
  | ResponsesCustomTool
  | ResponsesNamespace
  | ResponsesAgentMessage
  | ResponsesSearchCall
  | ResponsesToolList
  | ResponsesEarlierMessage
  | ScoreRequest
  | ScoreInputs
  | TokenizeChatRequest
  | TokenizePromptRequest
  | TokenizeReply
  | TokenizeRequest
  | TokenizerInfoReply;
/**
 * What the context guard reads of POST /v1/chat/completions.
 */
export type ChatCompletionsRequest = GenerationOptions &
  TruncationOptions &
  ChatBody & {
    max_completion_tokens?: CompletionTokens;
  };
/**
 * A served model name. Absent or empty means the default model.
 */
export type ModelName = string | null;
/**
 * The most tokens to generate.
 */
export type CompletionTokens = number | null;
/**
 * Names the reply of a render route.
 */
export type RequestId = string | null;
/**
 * Text, or a list of parts.
 */
export type ChatContent = string | ChatContentPart[] | null;
/**
 * Text of type text, input_text, output_text, refusal or thinking, a tool_reference, or a picture of type image_url or input_image. Audio, video and files are refused as `unsupported_content`.
 */
export type ChatContentPart =
  | string
  | {
      type?: string | null;
      text?: string | null;
      refusal?: string | null;
      thinking?: string | null;
      /**
       * Whether the thinking is finished.
       */
      closed?: boolean | null;
      /**
       * The tool that a tool_reference names.
       */
      name?: string | null;
      /**
       * The picture's URL. Only a `data:` URL is counted.
       */
      image_url?:
        | string
        | {
            url?: string | null;
          }
        | null;
      /**
       * The id of a picture in the server's cache.
       */
      uuid?: string | null;
    };
/**
 * Reaches the template as `reasoning_effort`, and sets `enable_thinking` unless the kwargs do.
 */
export type ReasoningEffort = 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max' | null;
/**
 * Holds the JSON Schema of the reply.
 */
export type ReplySchema = {
  schema?: {
    [k: string]: unknown;
  } | null;
} | null;
/**
 * Further variables for the chat template. Null and "auto" count as unset.
 */
export type TemplateKwargs = {
  /**
   * A Jinja template. Refused unless the server trusts request templates.
   */
  chat_template?: string | null;
  [k: string]: unknown;
} | null;
/**
 * Settings for the model's picture processor, such as `max_pixels`.
 */
export type ProcessorKwargs = {
  [k: string]: unknown;
} | null;
/**
 * Token ids.
 */
export type TokenIds = number[];
/**
 * What the context guard reads of POST /v1/completions.
 */
export type CompletionsRequest = GenerationOptions &
  TruncationOptions & {
    /**
     * Text, token ids, a list of texts or a list of lists of ids.
     */
    prompt?: string | null | TokenIds | string[] | TokenIds[];
    /**
     * Adds the tokenizer's special tokens, such as BOS, to text.
     *
     * @default true
     */
    add_special_tokens?: boolean | null;
    /**
     * Embeddings, which are not counted.
     */
    prompt_embeds?: unknown;
    /**
     * Fill-in-the-middle text, which is counted only for DeepSeek V4.
     */
    suffix?: string | null;
  };
/**
 * What the context guard reads of POST /v1/embeddings, unless it holds chats.
 */
export type EmbeddingsRequest = TruncationOptions & {
  /**
   * Text, token ids, a list of texts or a list of lists of ids.
   */
  input: string | TokenIds | string[] | TokenIds[];
  /**
   * Adds the tokenizer's special tokens, such as BOS, to text.
   *
   * @default true
   */
  add_special_tokens?: boolean | null;
  /**
   * With `max_length` the request is not counted.
   */
  padding?: string | null;
};
/**
 * The reply of POST /v1/completions/render, with an item for each prompt.
 */
export type RenderListReply = RenderReply[];
/**
 * What the context guard reads of POST /v1/score and /v1/rerank.
 */
export type ScoreRequest = TruncationOptions & {
  query?: ScoreInputs;
  queries?: ScoreInputs;
  data_1?: ScoreInputs;
  text_1?: ScoreInputs;
  documents?: ScoreInputs;
  items?: ScoreInputs;
  data_2?: ScoreInputs;
  text_2?: ScoreInputs;
  /**
   * Adds the tokenizer's special tokens, such as BOS, to text.
   *
   * @default true
   */
  add_special_tokens?: boolean | null;
  padding?: string | null;
  max_tokens_per_query?: number;
  max_tokens_per_doc?: number;
};
/**
 * A text, an object of parts, or a list of either.
 */
export type ScoreInputs =
  | string
  | {
      [k: string]: unknown;
    }
  | (
      | string
      | {
          [k: string]: unknown;
        }
    )[];
/**
 * The chat form of POST /tokenize.
 */
export type TokenizeChatRequest = TokenizeOptions & ChatBody;
/**
 * The prompt form of POST /tokenize.
 */
export type TokenizePromptRequest = TokenizeOptions & {
  /**
   * Text, or a batch of texts.
   */
  prompt: string | string[];
  /**
   * Adds the tokenizer's special tokens, such as BOS.
   *
   * @default true
   */
  add_special_tokens?: boolean | null;
};
/**
 * The body of POST /tokenize. It is a chat whenever `messages` is present and not null.
 */
export type TokenizeRequest = TokenizeChatRequest | TokenizePromptRequest;

/**
 * A failure on Anthropic's routes.
 */
export interface AnthropicErrorReply {
  type: 'error';
  error: {
    /**
     * Anthropic's name for the status, such as invalid_request_error or not_found_error.
     */
    type: string;
    /**
     * The cause and the fix.
     */
    message: string;
  };
  request_id?: string | null;
}
/**
 * What chat completions and completions share.
 */
export interface GenerationOptions {
  model?: ModelName;
  max_tokens?: CompletionTokens;
  request_id?: RequestId;
  /**
   * How many completions to generate for each prompt.
   */
  n?: number | null;
}
/**
 * Makes the server cut a long prompt.
 */
export interface TruncationOptions {
  /**
   * The most tokens to keep, or -1 for all that fit the model's length.
   */
  truncate_prompt_tokens?: number | null;
  /**
   * The end that is cut off. By default it is left for generation, and right otherwise.
   */
  truncation_side?: 'left' | 'right' | null;
}
/**
 * A chat, as /tokenize and chat completions take it.
 */
export interface ChatBody {
  /**
   * Any roles, in any order.
   *
   * @minItems 1
   */
  messages: ChatMessage[];
  /**
   * Functions that the model may call. An empty list counts as none.
   */
  tools?: ChatTool[] | null;
  /**
   * Reaches the template as `documents`.
   */
  documents?:
    | {
        [k: string]: unknown;
      }[]
    | null;
  reasoning_effort?: ReasoningEffort;
  /**
   * The shape of the reply, which a few chat formats show to the model.
   */
  response_format?: {
    type?: string;
    json_schema?: ReplySchema;
  } | null;
  /**
   * Ends the prompt with the opening of the assistant's turn.
   *
   * @default true
   */
  add_generation_prompt?: boolean | null;
  /**
   * Leaves the last message open. Needs `add_generation_prompt: false` and, on /tokenize, a last message from the assistant.
   *
   * @default false
   */
  continue_final_message?: boolean | null;
  /**
   * Adds the tokenizer's special tokens, such as BOS, to those that the template writes.
   *
   * @default false
   */
  add_special_tokens?: boolean | null;
  /**
   * A Jinja template, or the name of one of the model's. Refused unless the server trusts request templates.
   */
  chat_template?: string | null;
  chat_template_kwargs?: TemplateKwargs;
  mm_processor_kwargs?: ProcessorKwargs;
}
/**
 * One turn.
 */
export interface ChatMessage {
  /**
   * Usually system, developer, user, assistant or tool.
   */
  role: string;
  content?: ChatContent;
  name?: string | null;
  /**
   * The assistant's calls.
   */
  tool_calls?: ChatToolCall[] | null;
  /**
   * The call that a tool message answers.
   */
  tool_call_id?: string | null;
  /**
   * The assistant's reasoning. An object holds embeddings, which are refused.
   */
  reasoning?:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
  /**
   * Another name for `reasoning`.
   */
  reasoning_content?: string | null;
  /**
   * Stands in for the assistant's content when that is empty.
   */
  refusal?: string | null;
  /**
   * On a system or developer message, for DeepSeek V4.1.
   */
  response_format?: unknown;
  /**
   * Reaches the template as it is.
   */
  task?: string | null;
  /**
   * Tools that a developer message declares.
   */
  tools?: ChatTool[] | null;
}
/**
 * A call that the assistant made.
 */
export interface ChatToolCall {
  id: string;
  type?: 'function' | null;
  function: {
    name: string;
    /**
     * A JSON object as text. Any other text counts as `{}`.
     */
    arguments?: string | null;
  };
}
/**
 * A function that the model may call.
 */
export interface ChatTool {
  type?: 'function' | null;
  function: FunctionDefinition;
  defer_loading?: boolean | null;
}
/**
 * A function's signature.
 */
export interface FunctionDefinition {
  name: string;
  description?: string | null;
  /**
   * A JSON Schema. Its key order and number spelling reach the prompt.
   */
  parameters?: {
    [k: string]: unknown;
  } | null;
  strict?: boolean | null;
  defer_loading?: boolean | null;
}
/**
 * Several chats in one request, which share its other fields.
 */
export interface ChatList {
  /**
   * @minItems 1
   */
  messages?: ChatMessage[][];
  /**
   * @minItems 1
   */
  input?: ChatMessage[][];
}
/**
 * What both forms of /tokenize accept.
 */
export interface TokenizeOptions {
  model?: ModelName;
  /**
   * False gives `tokens: null`: the count without the cost of the ids.
   *
   * @default true
   */
  return_tokens?: boolean | null;
  /**
   * Adds the raw vocabulary piece of each token.
   *
   * @default false
   */
  return_token_strs?: boolean | null;
  /**
   * Adds the text that was encoded, after the chat template.
   *
   * @default false
   */
  return_prompt?: boolean | null;
  /**
   * Adds `[start, end)` for each token, in code points of the encoded text.
   *
   * @default false
   */
  return_offsets?: boolean | null;
}
/**
 * The reply of POST /detokenize.
 */
export interface DetokenizeReply {
  /**
   * The decoded text. Broken UTF-8 becomes U+FFFD.
   */
  prompt: string;
}
/**
 * The body of POST /detokenize.
 */
export interface DetokenizeRequest {
  model?: ModelName;
  tokens: TokenIds;
  /**
   * Leaves special tokens out of the text.
   *
   * @default false
   */
  skip_special_tokens?: boolean | null;
}
/**
 * A failure, in OpenAI's shape.
 */
export interface ErrorReply {
  error: {
    /**
     * The cause and the fix.
     */
    message: string;
    type: 'invalid_request_error' | 'server_error';
    /**
     * The path of the field at fault, such as `messages[2].content`.
     */
    param: string | null;
    code:
      | 'json_parse_error'
      | 'invalid_request_error'
      | 'unsupported_content'
      | 'context_length_exceeded'
      | 'model_not_found'
      | 'request_timeout'
      | 'request_too_large'
      | 'server_error'
      | 'model_unavailable'
      | 'overloaded';
  };
}
/**
 * The reply of POST /v1/messages/count_tokens.
 */
export interface MessagesCountReply {
  /**
   * The number of tokens in the prompt.
   */
  input_tokens: number;
}
/**
 * Anthropic's body, for POST /v1/messages/count_tokens and, in the context guard, POST /v1/messages.
 */
export interface MessagesRequest {
  model?: ModelName;
  messages: AnthropicMessage[];
  /**
   * The system prompt.
   */
  system?: string | AnthropicBlock[] | null;
  tools?: AnthropicTool[] | null;
  max_tokens?: CompletionTokens;
  /**
   * The types disabled and between_tools turn reasoning as low as the template allows.
   */
  thinking?: {
    type: string;
  } | null;
  output_config?: {
    effort?: ReasoningEffort;
    format?: ReplySchema;
  } | null;
  chat_template_kwargs?: TemplateKwargs;
}
/**
 * One turn.
 */
export interface AnthropicMessage {
  role: 'user' | 'assistant' | 'system';
  content: string | AnthropicBlock[];
}
/**
 * Counted types: text, image, thinking, redacted_thinking, tool_use, tool_result, tool_reference, tool_addition and tool_removal.
 */
export interface AnthropicBlock {
  type: string;
  text?: string | null;
  thinking?: string | null;
  id?: string | null;
  name?: string | null;
  tool_name?: string | null;
}
/**
 * A custom tool, which needs `name` and `input_schema`. Tools of any other type are not counted.
 */
export interface AnthropicTool {
  type?: string | null;
  name?: string;
  description?: string | null;
  /**
   * A JSON Schema.
   */
  input_schema?: {
    [k: string]: unknown;
  };
  strict?: boolean | null;
  defer_loading?: boolean | null;
}
/**
 * A picture. Only base64 or a `data:` URL is counted.
 */
export interface AnthropicImage {
  source?: {
    type?: string;
    url?: string;
    data?: string;
  } | null;
}
/**
 * A call that the assistant made.
 */
export interface AnthropicToolUse {
  /**
   * Its key order and number spelling reach the prompt.
   */
  input?: {
    [k: string]: unknown;
  } | null;
}
/**
 * What a call returned.
 */
export interface AnthropicToolResult {
  tool_use_id?: string | null;
  content?: string | AnthropicResultBlock[] | null;
}
/**
 * Counted types: text, image and tool_reference. Others add nothing to the prompt.
 */
export interface AnthropicResultBlock {
  type?: string | null;
  text?: string | null;
  name?: string | null;
  tool_name?: string | null;
}
/**
 * Adds or removes a tool, in a system message.
 */
export interface AnthropicToolChange {
  /**
   * A declared tool by `name`, or a new one by `definition`.
   */
  tool: {
    name?: string;
    definition?: AnthropicTool;
  };
}
/**
 * The reply of a render route: the part of vLLM's that a router reads.
 */
export interface RenderReply {
  request_id: string;
  model: string | null;
  token_ids: number[];
  /**
   * Null without pictures.
   */
  features?: {
    /**
     * By kind of media, such as `image`: where each item is in `token_ids`.
     */
    mm_placeholders: {
      [k: string]: {
        offset: number;
        length: number;
        /**
         * Which of these ids the embeddings replace. Null means all.
         */
        is_embed?: boolean[] | null;
      }[];
    };
  } | null;
}
/**
 * The reply of POST /v1/responses/input_tokens.
 */
export interface ResponsesCountReply {
  object: 'response.input_tokens';
  /**
   * The number of tokens in the prompt.
   */
  input_tokens: number;
}
/**
 * OpenAI's Responses body, for POST /v1/responses/input_tokens and, in the context guard, POST /v1/responses.
 */
export interface ResponsesRequest {
  model?: ModelName;
  /**
   * The user's text, or a list of items.
   */
  input?: string | ResponsesItem[] | null;
  /**
   * The system prompt.
   */
  instructions?: string | null;
  tools?: ResponsesTool[] | null;
  reasoning?: {
    effort?: ReasoningEffort;
  } | null;
  max_output_tokens?: CompletionTokens;
  chat_template_kwargs?: TemplateKwargs;
  mm_processor_kwargs?: ProcessorKwargs;
  request_id?: RequestId;
  /**
   * With auto or null, a long prompt loses its start, until it fits the model's length.
   */
  truncation?: 'auto' | 'disabled' | null;
  /**
   * A stored response, which is not counted.
   */
  previous_response_id?: unknown;
  /**
   * A stored prompt, which is not counted.
   */
  prompt?: unknown;
  /**
   * Earlier messages, which only gpt-oss is shown.
   */
  previous_input_messages?: ResponsesEarlierMessage[] | null;
}
/**
 * Counted types: message (the default), agent_message, reasoning, additional_tools, and the calls and outputs of functions, custom tools and tool search.
 */
export interface ResponsesItem {
  type?: string | null;
  /**
   * A last message or reasoning that is in_progress or incomplete is left open.
   */
  status?: string | null;
}
/**
 * The model sees the types function, custom and namespace, and tool_search if the client runs it. Built-in tools add nothing to the prompt.
 */
export interface ResponsesTool {
  type: string;
}
/**
 * A message in Harmony's shape, with an author, or in that of chat completions.
 */
export interface ResponsesEarlierMessage {
  author?: {
    role: string;
    name?: string | null;
  };
  role?: string;
  name?: string | null;
  content?:
    | string
    | {
        text?: string | null;
      }[]
    | null;
  channel?: string | null;
  recipient?: string | null;
  content_type?: string | null;
  tool_calls?:
    | {
        function: {
          name: string;
          arguments?: string | null;
        };
      }[]
    | null;
}
/**
 * The assistant's reasoning.
 */
export interface ResponsesReasoning {
  /**
   * The first entry counts.
   */
  content?:
    | {
        text: string;
      }[]
    | null;
  /**
   * The first entry counts when there is no content.
   */
  summary?:
    | {
        text: string;
      }[]
    | null;
  /**
   * Not counted.
   */
  encrypted_content?: string | null;
}
/**
 * A call that the assistant made.
 */
export interface ResponsesCall {
  call_id: string;
  name: string;
  namespace?: string | null;
  /**
   * A function's JSON object as text.
   */
  arguments?: string | null;
  /**
   * A custom tool's text.
   */
  input?: string | null;
}
/**
 * What a call returned.
 */
export interface ResponsesCallOutput {
  call_id?: string | null;
  output: ChatContent;
}
/**
 * A tool that takes free text.
 */
export interface ResponsesCustomTool {
  name: string;
  description?: string | null;
  defer_loading?: boolean | null;
  format?: {
    type: string;
    syntax?: string;
    definition?: string;
  } | null;
}
/**
 * Tools under one name.
 */
export interface ResponsesNamespace {
  /**
   * The prompt repeats it for each tool.
   */
  name: string;
  tools: {
    type: 'function' | 'custom';
  }[];
}
/**
 * Another agent's words, which count as the user's.
 */
export interface ResponsesAgentMessage {
  content: (ChatContentPart & {
    encrypted_content?: string;
  })[];
}
/**
 * A search for tools.
 */
export interface ResponsesSearchCall {
  id?: string | null;
  call_id?: string | null;
  arguments?:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
}
/**
 * Tools that are added, or that a search found.
 */
export interface ResponsesToolList {
  tools: ResponsesTool[];
}
/**
 * The reply of POST /tokenize. For a batch, every field but `max_model_len` is a list with one entry for each prompt.
 */
export interface TokenizeReply {
  /**
   * The number of tokens.
   */
  count: number | number[];
  /**
   * The model's context length, or null if it is not known.
   */
  max_model_len: number | null;
  /**
   * The ids, or null with `return_tokens: false`.
   */
  tokens: TokenIds | TokenIds[] | null;
  /**
   * Raw vocabulary pieces with `return_token_strs`, else null.
   */
  token_strs: string[] | string[][] | null;
  /**
   * With `return_prompt`: the text that was encoded.
   */
  prompt?: string | string[];
  /**
   * With `return_offsets`: `[start, end)` for each token, in code points.
   */
  offsets?: number[][] | number[][][];
}
/**
 * The reply of GET /tokenizer_info: the tokenizer's config, with tokens as plain strings and without local paths.
 */
export interface TokenizerInfoReply {
  tokenizer_class: string;
  /**
   * The template for a chat without tools.
   */
  chat_template?: string;
  bos_token?: string | null;
  eos_token?: string | null;
  [k: string]: unknown;
}
