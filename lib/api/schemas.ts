import anthropicErrorReply from '../../schemas/anthropic-error-reply.json';
import chat from '../../schemas/chat.json';
import chatCompletionsRequest from '../../schemas/chat-completions-request.json';
import chatList from '../../schemas/chat-list.json';
import common from '../../schemas/common.json';
import completionsRequest from '../../schemas/completions-request.json';
import detokenizeReply from '../../schemas/detokenize-reply.json';
import detokenizeRequest from '../../schemas/detokenize-request.json';
import embeddingsRequest from '../../schemas/embeddings-request.json';
import errorReply from '../../schemas/error-reply.json';
import messagesCountReply from '../../schemas/messages-count-reply.json';
import messagesRequest from '../../schemas/messages-request.json';
import renderListReply from '../../schemas/render-list-reply.json';
import renderReply from '../../schemas/render-reply.json';
import responsesCountReply from '../../schemas/responses-count-reply.json';
import responsesRequest from '../../schemas/responses-request.json';
import scoreRequest from '../../schemas/score-request.json';
import tokenizeChatRequest from '../../schemas/tokenize-chat-request.json';
import tokenizePromptRequest from '../../schemas/tokenize-prompt-request.json';
import tokenizeReply from '../../schemas/tokenize-reply.json';
import tokenizeRequest from '../../schemas/tokenize-request.json';
import tokenizerInfoReply from '../../schemas/tokenizer-info-reply.json';

/** Every JSON Schema. They refer to each other by `$id`, which is the file's name. */
export const SCHEMAS: readonly { $id: string; title: string }[] = [
  anthropicErrorReply,
  chat,
  chatCompletionsRequest,
  chatList,
  common,
  completionsRequest,
  detokenizeReply,
  detokenizeRequest,
  embeddingsRequest,
  errorReply,
  messagesCountReply,
  messagesRequest,
  renderListReply,
  renderReply,
  responsesCountReply,
  responsesRequest,
  scoreRequest,
  tokenizeChatRequest,
  tokenizePromptRequest,
  tokenizeReply,
  tokenizeRequest,
  tokenizerInfoReply,
];
