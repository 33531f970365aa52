import type { ChatFormatFactory } from '../format';
import { jinjaFormat } from './jinja';

/** The format in which vLLM writes this model's chats. */
export const openChatFormat: ChatFormatFactory = jinjaFormat;
