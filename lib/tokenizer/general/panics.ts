import { type Definition, flatten, type Stage, type TemplateStage } from '../definition';

/**
 * What in this definition would make the Rust library panic, if anything. A panic cannot be caught: it aborts the
 * whole process, even from a worker thread.
 */
export function findPanic({ normalizer, post_processor, decoder, model }: Definition): string | undefined {
  if (flatten(normalizer).some(hasBrokenCharsMap)) return 'its Precompiled normalizer has no valid character map';
  if (flatten(post_processor).some(hasBrokenTemplate)) return 'its post-processor names a token or sequence it lacks';
  if (flatten(decoder).some((stage) => stage.type === 'Strip' && stage.stop !== 0))
    return 'its Strip decoder has a "stop" other than 0, which fails on short text';

  const prefix = model.continuing_subword_prefix ?? '';
  for (const [left, right = ''] of mergePairs(model.merges))
    if (!right.startsWith(prefix) || !Object.hasOwn(model.vocab, left + right.slice(prefix.length)))
      return 'one of its merges makes a token that is not in the vocabulary';
  return undefined;
}

function hasBrokenCharsMap({ type, precompiled_charsmap: encoded }: Stage) {
  if (type !== 'Precompiled') return false;
  const map = Buffer.from(typeof encoded === 'string' ? encoded : '', 'base64');
  if (map.length < 4 || map.toString('base64') !== encoded) return true;
  const trieBytes = map.readUInt32LE();
  return trieBytes === 0 || trieBytes > map.length - 4;
}

function hasBrokenTemplate(stage: Stage) {
  if (stage.type !== 'TemplateProcessing') return false;
  const { single, special_tokens } = stage as TemplateStage;
  return single.some(({ Sequence, SpecialToken }) =>
    SpecialToken ? !Object.hasOwn(special_tokens, SpecialToken.id) : Sequence?.id !== 'A',
  );
}

/** From either of the two formats that the file has had. */
const mergePairs = (merges: Definition['model']['merges'] = []) =>
  merges.flatMap((merge) =>
    typeof merge !== 'string' ? [merge] : merge.startsWith('#version') ? [] : [merge.split(' ')],
  );
