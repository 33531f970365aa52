import type { Count } from '../../api/count';
import type { TokenizeError } from '../../errors';
import type { GuardOptions } from './options';
import type { Wording } from './wording';

export interface Verdict {
  refusal?: TokenizeError;
  /** The completion's new limit. */
  lowerTo?: number;
}

/** vLLM's rule, and what `overflow` makes of it. A lower bound is judged like a count: what it refuses, the count would. */
export function judge(count: Count, limit: number, overflow: GuardOptions['overflow'], wording: Wording): Verdict {
  const room = limit - count.longestPrompt;
  if (room < (count.completions > 0 ? 1 : 0)) return { refusal: wording.prompt(count, limit) };
  const completion = count.completionTokens ?? 0;
  if (completion <= room) return {};
  if (overflow === 'clamp') return { lowerTo: room };
  return completion > limit || overflow === 'refuse' ? { refusal: wording.completion(count, limit) } : {};
}
