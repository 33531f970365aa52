export { type JsonBody, jsonBodyOf, parseError } from './json-body';
export { readDetokenize, readRequest } from './read-request';
export type { Gaps } from './reading';
export type { Api, EncodeRequest, Policy } from './request';
export { SCHEMAS } from './schemas';
export type { ChatBody, ChatContentPart, ChatMessage, ChatTool, ChatToolCall } from './types.generated';
