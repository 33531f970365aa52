import { type Budget, patientBudget } from '../../../budget';
import { DEFAULT_LIMITS } from '../../../limits';
import type { Conversation } from '../../conversation';
import { attempt, PROBE } from '../probe';

const PROBE_BUDGET = patientBudget({ ...DEFAULT_LIMITS, templateSteps: PROBE.steps, templateOutput: PROBE.output });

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
