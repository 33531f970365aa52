import { uncountableModel } from '../../refusals';
import type { ChatFormatFactory, ChatFormatName } from '../format';
import { deepseekV4, deepseekV32, deepseekV41 } from './deepseek';
import { harmonyFormat } from './harmony';
import { jinjaFormat } from './jinja';
import { mistralFormat } from './mistral';

const FORMATS: Partial<Record<ChatFormatName, ChatFormatFactory>> = {
  jinja: jinjaFormat,
  Harmony: harmonyFormat,
  Mistral: mistralFormat,
  'DeepSeek V3.2': deepseekV32,
  'DeepSeek V4': deepseekV4,
  'DeepSeek V4.1': deepseekV41,
};

const refusingFormat: ChatFormatFactory = ({ format }) => ({
  render() {
    const cause = `vLLM writes this model's chats in the ${format} format, without a chat template, so they cannot be counted here`;
    throw uncountableModel(`${cause}. Send a prompt, or give the model a template with the chatTemplate option.`);
  },
});

/** The format in which vLLM writes this model's chats. */
export const openChatFormat: ChatFormatFactory = (config, tokenizer) =>
  (FORMATS[config.format] ?? refusingFormat)(config, tokenizer);
