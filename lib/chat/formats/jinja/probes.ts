// vLLM settles two points of its Anthropic conversion by trying the model's template on a tiny chat.

import { type Budget, patientBudget } from '../../../budget';
import { TokenizeError } from '../../../errors';
import { compileTemplate, PythonError } from '../../../jinja';
import { DEFAULT_LIMITS } from '../../../limits';
import type { Conversation } from '../../conversation';

const PROBE = { steps: 1_000_000, output: 1_000_000 };
const PROBE_BUDGET = patientBudget({ ...DEFAULT_LIMITS, templateSteps: PROBE.steps, templateOutput: PROBE.output });

function attempt(render: () => string): string | undefined {
  try {
    return render();
  } catch (error) {
    if (error instanceof PythonError || error instanceof TokenizeError) return undefined;
    throw error;
  }
}

/** vLLM asks this of bare Jinja, so a template also fails for want of special tokens or transformers' additions. */
export function acceptsLateSystemMessage(source: string | null): boolean {
  if (!source || /\{%[-+]?\s*generation\s*[-+]?%\}/.test(source)) return false;
  const messages = ['system', 'user', 'system', 'user'].map((role) => ({ role, content: 't' }));
  const bare = `{% set strftime_now = an_undefined_name %}${source}`;
  const variables = { messages, add_generation_prompt: false };
  return attempt(() => compileTemplate(bare).render(variables, PROBE)) !== undefined;
}

/** `none`, unless the template refuses that or takes it for one of the real efforts. */
export function lowestEffort(render: (conversation: Conversation, budget: Budget) => string): 'none' | 'low' {
  const [none, ...others] = (['none', 'low', 'medium', 'high', 'xhigh', 'max'] as const).map((reasoningEffort) => {
    const conversation: Conversation = {
      dialect: 'chat',
      messages: [{ role: 'user', content: 'Hi' }],
      tools: null,
      reasoningEffort,
      addGenerationPrompt: true,
      continueFinalMessage: false,
    };
    return attempt(() => render(conversation, PROBE_BUDGET));
  });
  return none === undefined || others.includes(none) ? 'low' : 'none';
}
