import { LRUCache } from 'lru-cache';
import { compileTemplate } from '../../../jinja';
import { uncountableModel } from '../../../refusals';
import type { ChatConfig } from '../../format';

function prepare(source: string) {
  return {
    compiled: compileTemplate(source),
    knowsDeveloper: source.includes("'developer'") || source.includes('"developer"'),
    knowsToolReference: source.includes('tool_reference'),
    mentionsContent: source.includes('content'),
  };
}

export type ChatTemplate = ReturnType<typeof prepare>;

// Sized in characters of source. One cache serves all models, so that the bound holds for the thread.
const requestTemplates = new LRUCache<string, ChatTemplate>({
  max: 128,
  maxSize: 1_000_000,
  sizeCalculation: (_, source) => source.length + 1,
  memoMethod: prepare,
});

export const requestTemplate = (config: ChatConfig, nameOrSource: string) =>
  requestTemplates.memo(config.namedTemplates.get(nameOrSource) ?? nameOrSource);

/** Runs `compute` on first use, and from then on repeats its result or its failure. */
export function once<T>(compute: () => T): () => T {
  let outcome: { value: T } | { error: unknown } | undefined;
  return () => {
    try {
      outcome ??= { value: compute() };
    } catch (error) {
      outcome = { error };
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  };
}

function missingTemplate({ vllmHasTemplate }: ChatConfig) {
  const cause = vllmHasTemplate
    ? 'vLLM gives this model a chat template of its own, which is not included here'
    : 'This model has no default chat template, or an empty one';
  return uncountableModel(`${cause}. Send a prompt, or give the model a template with the chatTemplate option.`);
}

export function modelTemplates(config: ChatConfig): (hasTools: boolean) => ChatTemplate {
  const lazily = (source: string | null) =>
    once(() => {
      // A blank file, as a failed export leaves, would count every chat as nothing.
      if (!source?.trim()) throw missingTemplate(config);
      return prepare(source);
    });
  const plain = lazily(config.templates.plain);
  const withTools = config.templates.withTools === config.templates.plain ? plain : lazily(config.templates.withTools);
  return (hasTools) => (hasTools ? withTools() : plain());
}
