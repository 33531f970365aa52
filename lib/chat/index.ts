export type { ChatConfig, Conversation, Dict, Message, Part } from './conversation';
export { BILLING_HEADER } from './lower';
export { createRenderer, type Renderer, type RenderOptions } from './renderer';
