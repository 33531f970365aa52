import { type Definition, flatten, type Stage } from '../../definition';
import { requires } from '../../unsupported';
import { META_SPACE, type Pipeline } from '../tables/pipeline';
import { COVERING_PATTERNS, digitsPattern, GPT2, KNOWN_PATTERNS } from './patterns';
import { readPostProcessors } from './post-processors';

const PLAIN = { nfc: false, prependsSpace: false, normalizesSpaces: false, ensuresSpace: 'never' } as const;

/** Throws `Unsupported` unless we implement every stage and flag. */
export function readPipeline(definition: Definition): Pipeline {
  const { model, version = '1.0' } = definition;
  requires(version === '1.0' && (model.type ?? 'BPE') === 'BPE' && Array.isArray(model.merges), 'a BPE model');
  requires(!model.dropout && !model.continuing_subword_prefix && !model.end_of_word_suffix, 'plain merges');
  const byteLevel = flatten(definition.pre_tokenizer).at(-1)?.type === 'ByteLevel';
  return {
    ...PLAIN,
    ...(byteLevel ? byteLevelStages(definition) : sentencePieceStages(definition)),
    ...readPostProcessors(flatten(definition.post_processor)),
    byteLevel,
    ignoreMerges: model.ignore_merges === true,
  };
}

const typesOf = (stages: Stage[]) => stages.map((stage) => stage.type).join();
const patternOf = (stage: Stage) => (stage.pattern ?? {}) as { String?: string; Regex?: string };
const replaces = (stage: Stage | undefined, from: string, to: string) =>
  stage?.type === 'Replace' && patternOf(stage).String === from && stage.content === to;

function byteLevelStages(definition: Definition) {
  const normalizers = typesOf(flatten(definition.normalizer));
  requires(normalizers === '' || normalizers === 'NFC', 'no normalizer but NFC');
  requires(typesOf(flatten(definition.decoder)) === 'ByteLevel', 'the ByteLevel decoder');

  const splits = flatten(definition.pre_tokenizer);
  const { add_prefix_space: addsSpace, use_regex: usesRegex = true } = splits.pop() as Stage;
  requires(addsSpace === false || (addsSpace === true && splits.length === 0), 'no space before each word');
  const patterns = [...splits.map(splitPattern), ...(usesRegex ? [GPT2] : [])];
  requires(patterns.length > 0, 'a split pattern');
  return {
    nfc: normalizers === 'NFC',
    ensuresSpace: addsSpace ? 'always' : 'never',
    patterns,
    strippedSpaces: 0,
  } as const;
}

function splitPattern(stage: Stage) {
  if (stage.type === 'Digits') return digitsPattern(stage.individual_digits === true);
  const { Regex: pattern = '' } = patternOf(stage);
  const isolates = stage.behavior === 'Isolated' && stage.invert === false && KNOWN_PATTERNS.has(pattern);
  // Phi-4 and OLMo remove what lies between the matches, which is the same if nothing does.
  const removesNothing = stage.behavior === 'Removed' && stage.invert === true && COVERING_PATTERNS.includes(pattern);
  requires(stage.type === 'Split' && (isolates || removesNothing), 'a known split');
  return pattern;
}

function sentencePieceStages(definition: Definition) {
  requires(definition.model.byte_fallback === true && !definition.model.ignore_merges, 'byte fallback');
  return {
    ...spaceHandling(flatten(definition.normalizer), flatten(definition.pre_tokenizer)),
    patterns: [],
    strippedSpaces: strippedSpaces(flatten(definition.decoder)),
  };
}

function spaceHandling(normalizers: Stage[], splits: Stage[]): Partial<Pipeline> {
  if (normalizers.length === 0 && typesOf(splits) === 'Metaspace') {
    const { replacement, split, add_prefix_space: addsSpace, prepend_scheme: scheme = 'always' } = splits[0];
    requires(replacement === META_SPACE && split === false && addsSpace !== false, 'Metaspace without splitting');
    requires(scheme === 'always' || scheme === 'first' || scheme === 'never', 'a known prepend scheme');
    return { ensuresSpace: scheme };
  }
  const prependsSpace = normalizers[0]?.type === 'Prepend' && normalizers[0].prepend === META_SPACE;
  const respells = normalizers.length === (prependsSpace ? 2 : 1) && replaces(normalizers.at(-1), ' ', META_SPACE);
  // Gemma splits at spaces, of which its normalizer has left none.
  const isIdle = (stage: Stage) => stage.type === 'Split' && patternOf(stage).String === ' ' && stage.invert === false;
  requires(respells && splits.every(isIdle), 'SentencePiece spaces');
  return { prependsSpace, normalizesSpaces: true };
}

function strippedSpaces([respell, ...decoders]: Stage[]) {
  requires(replaces(respell, META_SPACE, ' '), 'the SentencePiece decoder');
  if (typesOf(decoders) === 'ByteFallback,Fuse') return 0;
  requires(typesOf(decoders) === 'ByteFallback,Fuse,Strip', 'the SentencePiece decoder');
  const { content, start, stop } = decoders[2];
  requires(content === ' ' && stop === 0 && typeof start === 'number', 'stripping of leading spaces only');
  return start;
}
