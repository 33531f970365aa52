export { type JsonBody, jsonBodyOf, parseError } from './json-body';
export { readRequest } from './read-request';
export type { Gaps } from './reading';
export type { Api, DecodeRequest, EncodeRequest, Policy, Request } from './request';
export { SCHEMAS } from './schemas';
export type { ChatBody, ChatContentPart, ChatMessage, ChatTool, ChatToolCall } from './types.generated';
