import { byId, choice, formatNumber, plural, span } from './dom';
import { type Segment, segmentsOf } from './segments';
import type { Tokenized } from './tokenize';

/** Browsers slow down at tens of thousands of inline boxes. */
const PAGE_SIZE = 3000;
const TONES = 5;
const LONGEST_UNBROKEN = 24;
const HINT = 'Point at a token, or use the arrow keys, for its id. ×2 marks tokens that share a character.';
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

const list = byId('tokens');
const more = byId('more');

const withLineBreaks = (text: string) =>
  text.split(/(\n)/).map((part) => (part === '\n' ? span('line-break', part) : part));

/** The tokens of one reply in the chosen view, drawn a page at a time. */
export class TokenList {
  private readonly view = choice('view');
  /** Without them, each token stands alone. */
  private readonly segments?: Segment[];
  private readonly drawn: Element[] = [];
  private selected = -1;

  constructor(private readonly reply: Tokenized) {
    if (this.view === 'prompt' && reply.offsets) this.segments = segmentsOf(reply.prompt, reply.offsets);
    byId('long-note').hidden = this.view !== 'prompt' || !!reply.offsets;
    byId('detail').textContent = HINT;
    list.replaceChildren();
    this.drawPage();
    more.onclick = () => this.drawPage();
    list.onpointerover = ({ target }) =>
      this.select(this.drawn.indexOf((target as Element).closest('.token') as Element));
    list.onkeydown = (event) => this.step(event);
  }

  private segmentAt(at: number): Segment {
    const { tokens, token_strs } = this.reply;
    return this.segments?.[at] ?? { text: this.view === 'ids' ? `${tokens[at]}` : token_strs[at], first: at, size: 1 };
  }

  private drawPage() {
    const { tokens, token_strs, specialIds } = this.reply;
    const total = (this.segments ?? tokens).length;
    const start = this.drawn.length;
    const end = Math.min(total, start + PAGE_SIZE);
    for (let at = start; at < end; at++) {
      const { text, first, size } = this.segmentAt(at);
      const kind = specialIds.has(tokens[first]) ? 'special' : `tone-${at % TONES}`;
      const token = span(`token ${kind}`, ...withLineBreaks(text || token_strs[first]));
      if (size > 1) token.dataset.tokens = `${size}`;
      token.classList.toggle('unbroken', text.length <= LONGEST_UNBROKEN);
      this.drawn.push(token);
      list.append(token, this.segments ? document.createElement('wbr') : ' ');
    }
    more.hidden = end === total;
    if (end < total)
      more.textContent = `Show more (${plural(tokens.length - this.segmentAt(end).first, 'token')} left)`;
  }

  private step(event: KeyboardEvent) {
    if (!(event.key in STEPS) || event.altKey) return;
    event.preventDefault();
    this.select(Math.min(Math.max(this.selected + STEPS[event.key], 0), this.drawn.length - 1));
    this.drawn[this.selected]?.scrollIntoView({ block: 'nearest' });
  }

  private select(at: number) {
    if (at < 0) return;
    this.drawn[this.selected]?.classList.remove('selected');
    this.drawn[at].classList.add('selected');
    this.selected = at;
    const { tokens, token_strs, specialIds } = this.reply;
    const { first, size } = this.segmentAt(at);
    const ids = tokens.slice(first, first + size);
    const parts = ids.map((id, n) => `id ${id} “${token_strs[first + n]}”${specialIds.has(id) ? ', special' : ''}`);
    const place = size > 1 ? `s ${formatNumber(first + 1)}–` : ' ';
    byId('detail').textContent = `Token${place}${formatNumber(first + size)}: ${parts.join(' + ')}`;
  }
}
