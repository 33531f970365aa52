import type { Stretch } from '../../../inspect/inspection';
import { askForKey, ServerError } from './api';
import { showBreakdown } from './breakdown';
import { showContext } from './context';
import { copy } from './copy';
import { byId, choice, formatNumber, plural, showText } from './dom';
import type { Result } from './inspect';
import { JsonError } from './json-box';
import { TokenList } from './token-list';

function showPane(shown: 'result' | 'failure') {
  for (const id of ['result', 'failure']) byId(id).hidden = id !== shown;
  byId('output').ariaBusy = 'false';
}

function showNotes({ modelNote, ignoredFields, toolsLeftOut, tokens, unknownId, prompt }: Result) {
  showText('model-note', modelNote);
  showText('ignored-note', ignoredFields.length > 0 && `Ignored in this count: ${ignoredFields.join(', ')}`);
  byId('tools-note').hidden = !toolsLeftOut;
  const unknown = tokens.filter((id) => id === unknownId).length;
  showText(
    'unknown-note',
    unknown > 0 && `${plural(unknown, 'unknown token')}: the vocabulary cannot spell that text.`,
  );
  byId('line-ends-note').hidden = choice('mode') === 'json' || !prompt?.includes('\r');
}

async function copyIds(tokens: number[]) {
  const copied = await copy(JSON.stringify(tokens));
  byId('detail').textContent = copied ? `Copied ${plural(tokens.length, 'id')}.` : 'The browser refused to copy.';
}

export function showResult(result: Result) {
  const { tokens, prompt } = result;
  const characters = prompt === undefined ? '' : ` · ${plural([...prompt].length, 'character')}`;
  byId('count').textContent = formatNumber(tokens.length);
  byId('size').textContent = `token${tokens.length === 1 ? '' : 's'}${characters}`;
  showContext(result);
  showNotes(result);
  let picked: Stretch | undefined;
  const drawTokens = () => new TokenList(result, picked);
  showBreakdown(result, (stretch) => {
    picked = stretch;
    drawTokens();
  });
  byId('view').onchange = drawTokens;
  byId('copy').onclick = () => copyIds(tokens);
  drawTokens();
  showPane('result');
}

export function showError(error: Error) {
  byId('error').textContent = error.message;
  const offer = (id: string, onclick?: () => void) => Object.assign(byId(id), { hidden: !onclick, onclick });
  offer('show-place', error instanceof JsonError ? () => error.showPlace() : undefined);
  // Some gateways answer 403 for a missing key.
  const mayLackKey = error instanceof ServerError && error.status === 403 && byId('key-field').hidden;
  offer('use-key', mayLackKey ? askForKey : undefined);
  byId('retry').hidden = !(error instanceof ServerError);
  showPane('failure');
}
