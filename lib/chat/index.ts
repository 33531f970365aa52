export type { Conversation, Message, Part, PicturePart, TextPart, Tool, ToolCall, TurnItem } from './conversation';
export type { ChatConfig, ChatFormat, Segment } from './format';
export { BILLING_HEADER } from './messages';
