import type { Stage, TemplateStage } from '../../definition';
import { requires } from '../../unsupported';
import type { Pipeline, Place } from '../tables/pipeline';

type PostProcessing = Pick<Pipeline, 'prefixIds' | 'suffixIds' | 'pairTemplate' | 'trims'>;

export function readPostProcessors(stages: Stage[]): PostProcessing {
  // The ByteLevel post-processor changes offsets only.
  const [stage, ...others] = stages.filter(({ type }) => type !== 'ByteLevel');
  requires(others.length === 0, 'one post-processor');
  const { single, pair } = templatesOf(stage);
  const textAt = single.indexOf('A');
  const around = single.toSpliced(textAt, 1);
  requires(textAt >= 0 && around.every((place) => typeof place === 'number'), 'special tokens around the text');
  return {
    prefixIds: around.slice(0, textAt),
    suffixIds: around.slice(textAt),
    pairTemplate: pair,
    trims: stages.filter((it) => it.trim_offsets).map((it) => ({ keepsFirstSpace: it.add_prefix_space === true })),
  };
}

function templatesOf(stage: Stage | undefined): { single: Place[]; pair: Place[] } {
  if (!stage) return { single: ['A'], pair: ['A', 'B'] };
  if (stage.type === 'RobertaProcessing' || stage.type === 'BertProcessing') {
    const [cls, sep] = [stage.cls, stage.sep].map((token) => (token as [string, number])[1]);
    const between = stage.type === 'RobertaProcessing' ? [sep, sep] : [sep];
    return { single: [cls, 'A', sep], pair: [cls, 'A', ...between, 'B', sep] };
  }
  requires(stage.type === 'TemplateProcessing', 'a known post-processor');
  const { single, pair = [], special_tokens: specials } = stage as TemplateStage;
  const placesOf = (items: TemplateStage['single']) =>
    items.flatMap(({ Sequence, SpecialToken }): Place[] => {
      if (Sequence) return [Sequence.id === 'A' ? 'A' : 'B'];
      const ids = SpecialToken && specials[SpecialToken.id]?.ids;
      requires(ids, 'a post-processor with its special tokens');
      return ids;
    });
  return { single: placesOf(single), pair: placesOf(pair as TemplateStage['single']) };
}
