import { modelUnavailable } from '../../errors';
import { isRecord } from '../../options';
import { type Definition, flatten, type Stage } from '../definition';
import type { TokenizerSpec } from '../spec';
import { rebuildAddedTokens } from './added-tokens';
import { classNamed, GENERIC } from './classes';
import { mistralSplit } from './classes.generated.json';
import type { RebuildPlan } from './plan';
import { fillStages } from './stages';

/** Only above this size does transformers mend a Mistral model's split pattern. */
const LEAST_TEKKEN_SIZE = 100_000;

const cannotRebuild = (cause: string) =>
  modelUnavailable(
    `${cause}, so vLLM's ids cannot be promised. Set rebuildTokenizer: false to run the tokenizer's file as written.`,
  );

/** Older files leave the type out. */
const typeOf = ({ type, merges, vocab }: Definition['model']) =>
  type ?? (merges ? 'BPE' : Array.isArray(vocab) ? 'Unigram' : 'WordPiece');

function withMistralSplit(written: Stage): Stage {
  const bytes = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: true, use_regex: false };
  const others = written.type === 'Metaspace' ? [bytes] : [written];
  const rest = written.type === 'Sequence' ? (written.pretokenizers as Stage[]).slice(1) : others;
  return { type: 'Sequence', pretokenizers: [mistralSplit, ...rest] };
}

const isSplitPattern = ({ type, pattern }: Stage) => type === 'Split' && isRecord(pattern) && 'Regex' in pattern;

/**
 * A file with a split pattern of its own often states a class that would drop it, as Phi-4's states GPT-2's. The model's
 * type then overrules that class, and must be taken to do so if it is unknown.
 */
function withLikelyClass(plan: RebuildPlan, { pre_tokenizer }: Definition): RebuildPlan {
  const isOverruled = plan.lacksConfig && classNamed(plan.className) && flatten(pre_tokenizer).some(isSplitPattern);
  return isOverruled ? { ...plan, className: GENERIC } : plan;
}

/** The tokenizer that transformers 5 and vLLM make of a model's file, its class and its config. */
export function rebuild(spec: TokenizerSpec, planned: RebuildPlan): TokenizerSpec {
  const { definition: written, lists } = spec;
  const plan = withLikelyClass(planned, written);
  const { className } = plan;
  const tokenizerClass = classNamed(className);
  if (!tokenizerClass) throw cannotRebuild(`This model's tokenizer is ${className}, whose workings are not known here`);

  const added = rebuildAddedTokens(written.added_tokens ?? [], plan, tokenizerClass);
  const { model, ...stages } = fillStages(tokenizerClass.stages, spec, added, plan);
  const definition = { ...written, ...stages, added_tokens: added };
  if (model) {
    const type = typeOf(written.model);
    if (model.type !== type) throw cannotRebuild(`${className} would read this ${type} vocabulary as ${model.type}`);
    definition.model = { ...model, vocab: written.model.vocab, merges: written.model.merges };
  }
  if (plan.fixesMistralSplit && definition.pre_tokenizer && (lists?.ids.length ?? 0) > LEAST_TEKKEN_SIZE)
    definition.pre_tokenizer = withMistralSplit(definition.pre_tokenizer);
  return { ...spec, definition };
}
