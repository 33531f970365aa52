import type { Inspection } from '../../../inspect/inspection';
import { byId, formatNumber } from './dom';

function describe(used: number, limit: number | null) {
  if (limit === null) return 'Context length unknown';
  const context = `the ${formatNumber(limit)}-token context`;
  if (used > limit) return `${formatNumber(used - limit)} over ${context}`;
  const permille = Math.floor((1000 * used) / limit);
  return `${used > 0 && permille === 0 ? 'Under 0.1' : permille / 10}% of ${context}`;
}

/** The meter: the prompt, and after it the room that the request asks for its reply. */
export function showContext({ tokens, completionTokens, maxModelLen: limit }: Inspection) {
  const reply = completionTokens ?? 0;
  const used = tokens.length + reply;
  const text = describe(used, limit) + (reply && limit ? `, with ${formatNumber(reply)} for the reply` : '');
  byId('context').textContent = text;
  byId('result').classList.toggle('over', limit !== null && used > limit);
  Object.assign(byId('meter'), { hidden: limit === null, max: limit ?? 1, value: used });
  // The fill is darker as far as the prompt goes.
  const promptShare = tokens.length / Math.min(used || 1, limit ?? 1);
  byId('meter').style.setProperty('--prompt', `${100 * promptShare}%`);
}
