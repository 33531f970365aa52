export { isDeeperThan } from './json/scan';
export { readRequest } from './read-request';
export { SCHEMAS } from './schemas';
export type { Api, Body, DecodeTask, EncodeTask, Input, Task } from './task';
export type { ChatBody, ChatContentPart, ChatMessage, ChatTool, ChatToolCall } from './types.generated';
