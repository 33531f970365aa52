/** The parts of `tokenizer.json` that we read ourselves. */
export interface Definition {
  version?: string;
  added_tokens?: AddedToken[];
  normalizer?: Stage | null;
  pre_tokenizer?: Stage | null;
  post_processor?: Stage | null;
  decoder?: Stage | null;
  model: ModelStage;
}

export interface AddedToken {
  /** Only `tokenizer.json` has it, and no engine goes by it. */
  id?: number;
  content: string;
  single_word: boolean;
  lstrip: boolean;
  rstrip: boolean;
  normalized: boolean;
  special: boolean;
  /** Ours only: matched in normalized text as it is spelled, as SentencePiece matches a user-defined piece. */
  verbatim?: boolean;
}

export const addedToken = (content: string, special = true): AddedToken => ({
  content,
  special,
  normalized: false,
  single_word: false,
  lstrip: false,
  rstrip: false,
});

export interface Stage {
  type?: string;
  [setting: string]: unknown;
}

interface ModelStage extends Stage {
  vocab: Record<string, number>;
  merges?: (string | [string, string])[];
  continuing_subword_prefix?: string | null;
}

export interface TemplateStage extends Stage {
  single: { Sequence?: { id: string }; SpecialToken?: { id: string } }[];
  special_tokens: Record<string, { ids: number[] } | undefined>;
}

/** The stages that run, in order, with every `Sequence` opened. */
export function flatten(stage: Stage | null | undefined): Stage[] {
  if (!stage) return [];
  if (stage.type !== 'Sequence') return [stage];
  const members = stage.normalizers ?? stage.pretokenizers ?? stage.processors ?? stage.decoders;
  return (members as Stage[]).flatMap(flatten);
}
