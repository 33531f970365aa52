import type { History } from '../history/history';
import type { Cutting, TokenSegment } from '../tokenizer';
import type { Run } from './runs';
import { addSegments, type KeptStretch, STRETCH, type Stretch } from './stretches';

/** New text is encoded this many characters at a time, with a chance to pause in between. */
export const BATCH = 96 * 1024;

/** Segments that have to be encoded. `keep` takes their ids, if later requests are to have them. */
interface Task {
  segments: TokenSegment[];
  keep?(ids: Uint32Array): Run;
}

const idSegments = (ids: number[]): TokenSegment[] => ids.map((id) => ({ id }));

function keeping(stretch: Stretch, history: History, keep: (kept: KeptStretch) => void): Task {
  return {
    segments: addSegments(stretch, []),
    keep(ids) {
      const parts = stretch.parts.map((part) => (typeof part === 'string' ? history.keepable(part) : part));
      const kept = { modelId: stretch.modelId, parts, length: stretch.length, ids, written: null };
      keep(kept);
      return kept;
    },
  };
}

/** A prompt as the runs of ids that are known, and between them what is left to encode. */
export function plan(stretches: Stretch[], { prefixIds, suffixIds }: Cutting, history?: History) {
  const steps: (Run | Task)[] = [];
  // A prompt repeats nothing that is worth a search if its request repeated nothing.
  const searched = history?.hasRecurred ? history : undefined;
  let segments = idSegments(prefixIds);
  let length = 0;
  for (const stretch of stretches) {
    const lookup = searched?.look(STRETCH, stretch);
    if (segments.length > 0 && (lookup || length > BATCH)) {
      steps.push({ segments });
      segments = [];
      length = 0;
    }
    if (searched && lookup) steps.push('found' in lookup ? lookup.found : keeping(stretch, searched, lookup.keep));
    else {
      addSegments(stretch, segments);
      length += stretch.length;
    }
  }
  segments.push(...idSegments(suffixIds));
  if (segments.length > 0) steps.push({ segments });
  return steps;
}
