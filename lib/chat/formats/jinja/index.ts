import { type Budget, UNBOUNDED } from '../../../budget';
import { invalidRequest } from '../../../errors';
import { Derivation } from '../../../history/derive';
import { FAMILIES } from '../../../media';
import type { Data } from '../../../python/data';
import { BudgetError, PythonError } from '../../../python/errors';
import { uncountable } from '../../../refusals';
import type { Conversation, Message, ToolCall } from '../../conversation';
import type { ChatConfig, ChatFormat } from '../../format';
import { withToolReferences } from '../../tools';
import { shapeContent } from '../content';
import { systemFirstIfNeeded } from '../late-system';
import { templateVariables } from '../variables';
import { renderOpenEnded } from './continue-final';
import { messageData, toolCallData, withoutDeveloperRole } from './lower';
import { lowestEffort } from './lowest-effort';
import { modelTemplates, once, requestTemplate } from './templates';

// A template's own message may quote the request.
const REASON_LENGTH = 200;

function templateFailure(error: PythonError) {
  const { message } = error;
  if (error instanceof BudgetError)
    return invalidRequest(`${message} The limits are limits.templateSteps and limits.templateOutput.`, 'messages');
  const reason = message.length > REASON_LENGTH ? `${message.slice(0, REASON_LENGTH).toWellFormed()}…` : message;
  return invalidRequest(`The chat template cannot render this chat; change the chat or the template: ${reason}`);
}

/** A model's chat template, with messages handed to it as vLLM and transformers do. */
export function jinjaFormat(config: ChatConfig): ChatFormat {
  const modelTemplate = modelTemplates(config);
  const pictureText = config.pictures && FAMILIES[config.pictures.family].inText;
  const shapes = new Derivation<Message>();
  const lowered = new Derivation<Data>();
  const placeSystem = systemFirstIfNeeded(config);
  const effortWithoutThinking = once(() => lowestEffort(render));

  function render(conversation: Conversation, budget: Budget, parts?: string[]): string {
    if (config.rewritesTools && conversation.tools?.length)
      throw uncountable(['tools'], "is rewritten by the model's own code");
    const variables = templateVariables(config, conversation);
    // A client's template is not trusted to be as quick as its steps say.
    if (conversation.chatTemplate) budget.spend(UNBOUNDED);
    const template = conversation.chatTemplate
      ? requestTemplate(config, conversation.chatTemplate)
      : modelTemplate(variables.tools !== null);
    const { contentFormat } = config;
    const asParts = contentFormat === 'auto' ? template.compiled.loopsOverContent : contentFormat === 'openai';
    const sent = asParts && template.knowsToolReference ? withToolReferences(conversation) : conversation.messages;
    const shaped = sent.map((message) =>
      shapes.of(message, asParts, () => shapeContent(message, asParts, pictureText)),
    );
    const messages = template.knowsDeveloper ? shaped : withoutDeveloperRole(shaped);

    const { templateSteps: steps, templateOutput: output } = budget.limits;
    const callData = (call: ToolCall) => toolCallData(call, conversation.dialect, budget);
    const run = (shown: Message[], writes?: string[]) => {
      variables.messages = shown.map((message) =>
        lowered.of(message, conversation.dialect, () => messageData(message, callData)),
      );
      return template.compiled.render(variables, { steps, output, onSteps: budget.spend }, writes);
    };
    if (!conversation.continueFinalMessage) return run(messages, parts);
    if (!template.mentionsContent)
      throw new PythonError("it never reads a message's content, so none can be continued");
    return renderOpenEnded(messages, run, budget);
  }

  function finishAnthropicConversion(conversation: Conversation): Conversation {
    const { reasoningEffort } = conversation;
    return {
      ...conversation,
      messages: placeSystem(conversation),
      reasoningEffort: reasoningEffort === 'lowest' ? effortWithoutThinking() : reasoningEffort,
    };
  }

  return {
    render(conversation, budget) {
      try {
        const isAnthropic = conversation.dialect === 'anthropic';
        const parts: string[] = [];
        const text = render(isAnthropic ? finishAnthropicConversion(conversation) : conversation, budget, parts);
        return [{ text, parsesSpecial: true, parts: parts.length > 0 ? parts : undefined }];
      } catch (error) {
        throw error instanceof PythonError ? templateFailure(error) : error;
      }
    },
  };
}
