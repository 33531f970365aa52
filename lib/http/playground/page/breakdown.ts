import type { Inspection, Share, Stretch } from '../../../inspect/inspection';
import { byId, cloneOf, formatNumber, plural, showText } from './dom';

/** A row has five boxes, and a chat may have 100,000 messages. */
const MOST_ROWS = 2000;
const ROWS_IN_VIEW = 7;
const TEMPLATE = 'Role markers and the like';

const sum = (shares: Share[]) => shares.reduce((total, { tokens }) => total + tokens, 0);

function withFewRows(shares: Share[]): Share[] {
  if (shares.length <= MOST_ROWS) return shares;
  const middle = shares.slice(MOST_ROWS / 2, -MOST_ROWS / 2);
  const rest = { name: '…', tokens: sum(middle), excerpt: plural(middle.length, 'more message') };
  return shares.toSpliced(MOST_ROWS / 2, middle.length, rest);
}

function totalsOf(shares: Share[]) {
  const totals = new Map<string, number>();
  for (const { name, tokens } of shares) totals.set(name, (totals.get(name) ?? 0) + tokens);
  return [...totals].map(([name, tokens]) => `${name}\u00a0${formatNumber(tokens)}`).join(' · ');
}

function rowOf({ name, tokens, excerpt, stretch }: Share, total: number) {
  const row = cloneOf('share') as HTMLButtonElement;
  const texts = [name, excerpt ?? TEMPLATE, formatNumber(tokens), `${Math.round((100 * tokens) / (total || 1))}%`];
  for (const [at, text] of texts.entries()) row.children[at].textContent = text;
  row.style.setProperty('--share', `${(100 * tokens) / (total || 1)}%`);
  row.disabled = !stretch;
  return row;
}

/** Where a chat's tokens go. Pressing a row picks its tokens, and pressing it again picks none. */
export function showBreakdown({ breakdown, tokens }: Inspection, onPick: (stretch?: Stretch) => void) {
  byId('breakdown').hidden = !breakdown;
  if (!breakdown) return;
  const { shares, isExact } = breakdown;
  showText('totals', shares.length > ROWS_IN_VIEW && totalsOf(shares));
  byId('inexact-note').hidden = isExact;
  let pressed: HTMLElement | undefined;
  const rows = withFewRows(shares).map((share) => {
    const row = rowOf(share, tokens.length);
    row.onclick = () => {
      if (pressed) pressed.ariaPressed = 'false';
      pressed = pressed === row ? undefined : row;
      if (pressed) pressed.ariaPressed = 'true';
      onPick(pressed && share.stretch);
    };
    return row;
  });
  byId('shares').replaceChildren(...rows);
}
