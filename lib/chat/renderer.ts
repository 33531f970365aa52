import { invalidRequest } from '../errors';
import { type Budget, BudgetError, TemplateError } from '../jinja';
import { renderOpenEnded } from './continue-final';
import type { ChatConfig, Conversation, Message } from './conversation';
import { mergeSystemMessages, messageData, shapeContent, withoutDeveloperRole } from './lower';
import { acceptsLateSystemMessage, lowestEffort } from './probes';
import { modelTemplates, once, requestTemplate } from './templates';
import { templateVariables } from './variables';

export interface RenderOptions {
  trustRequestChatTemplate: boolean;
  budget: Budget;
}

export type Renderer = (conversation: Conversation, options: RenderOptions) => string;

// A template's own message may quote the request.
const REASON_LENGTH = 200;

function templateFailure({ message }: TemplateError) {
  const reason = message.length > REASON_LENGTH ? `${message.slice(0, REASON_LENGTH).toWellFormed()}…` : message;
  return invalidRequest(`The chat template cannot render this chat; change the chat or the template: ${reason}`);
}

/** Throws a `BudgetError` as it is, so that the caller can try again with a larger budget. */
export function createRenderer(config: ChatConfig): Renderer {
  const modelTemplate = modelTemplates(config);
  const keepsLateSystem = once(() => [...new Set(Object.values(config.templates))].every(acceptsLateSystemMessage));
  const effortWithoutThinking = once(() => lowestEffort(render));

  function render(conversation: Conversation, budget: Budget): string {
    const variables = templateVariables(config, conversation);
    const template = conversation.chatTemplate
      ? requestTemplate(config, conversation.chatTemplate)
      : modelTemplate(variables.tools !== null);
    const { contentFormat } = config;
    const asParts = contentFormat === 'auto' ? template.compiled.loopsOverContent : contentFormat === 'openai';
    const shaped = conversation.messages.map((message) => shapeContent(message, asParts));
    const messages = template.knowsDeveloper ? shaped : withoutDeveloperRole(shaped);

    const run = (shown: Message[]) => {
      variables.messages = shown.map(messageData);
      return template.compiled.render(variables, budget);
    };
    if (!conversation.continueFinalMessage) return run(messages);
    if (!template.mentionsContent)
      throw new TemplateError("it never reads a message's content, so none can be continued");
    return renderOpenEnded(messages, run);
  }

  function finishAnthropicConversion(conversation: Conversation): Conversation {
    const { messages, reasoningEffort } = conversation;
    const merged = mergeSystemMessages(messages, '');
    return {
      ...conversation,
      messages: merged === messages || keepsLateSystem() ? messages : merged,
      reasoningEffort: reasoningEffort === 'lowest' ? effortWithoutThinking() : reasoningEffort,
    };
  }

  return (conversation, { trustRequestChatTemplate, budget }) => {
    if (conversation.chatTemplate !== undefined && !trustRequestChatTemplate) {
      throw invalidRequest(
        'This server does not run chat templates from requests. Remove chat_template, or set trustRequestChatTemplate on the server.',
        'chat_template',
      );
    }
    try {
      const isAnthropic = conversation.dialect === 'anthropic';
      const prompt = render(isAnthropic ? finishAnthropicConversion(conversation) : conversation, budget);
      if (prompt.isWellFormed()) return prompt;
      throw invalidRequest('The chat holds a lone surrogate, which is half of a character. Send whole characters.');
    } catch (error) {
      throw error instanceof TemplateError && !(error instanceof BudgetError) ? templateFailure(error) : error;
    }
  };
}
