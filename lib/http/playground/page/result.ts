import { byId, formatNumber, plural } from './dom';
import { TokenList } from './token-list';
import type { Tokenized } from './tokenize';

function describeContext(count: number, limit: number | null) {
  if (limit === null) return 'Context length unknown';
  const context = `the ${formatNumber(limit)}-token context`;
  if (count > limit) return `${formatNumber(count - limit)} over ${context}`;
  const permille = Math.floor((1000 * count) / limit);
  return `${count > 0 && permille === 0 ? 'Under 0.1' : permille / 10}% of ${context}`;
}

function showPane(shown: 'result' | 'error') {
  for (const id of ['result', 'error']) byId(id).hidden = id !== shown;
  byId('output').ariaBusy = 'false';
}

export function showResult(reply: Tokenized) {
  const { length: count } = reply.tokens;
  const limit = reply.max_model_len;
  byId('count').textContent = formatNumber(count);
  byId('size').textContent = `token${count === 1 ? '' : 's'} · ${plural([...reply.prompt].length, 'character')}`;
  byId('context').textContent = describeContext(count, limit);
  byId('result').classList.toggle('over', limit !== null && count > limit);
  Object.assign(byId('meter'), { hidden: limit === null, max: limit ?? 1, value: count });
  byId('tools-note').hidden = !reply.omitsTools;
  const drawTokens = () => new TokenList(reply);
  byId('view').onchange = drawTokens;
  drawTokens();
  showPane('result');
}

export function showError({ message }: Error) {
  byId('error').textContent = message;
  showPane('error');
}
