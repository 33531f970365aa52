import type { Inspection, Stretch } from '../../../inspect/inspection';
import { byId, choice, formatNumber, plural, span } from './dom';
import { type Segment, segmentsOf } from './segments';

/** Browsers slow down at tens of thousands of inline boxes. */
const PAGE_SIZE = 3000;
const TONES = 5;
const LONGEST_UNBROKEN = 24;
const HINT = 'Point at a token, or use the arrow keys, for its id. ×2 marks tokens that share a character.';
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1, Home: -Infinity, End: Infinity };
const CONTROLS: Record<string, string> = { '\n': 'line-break', '\r': 'carriage-return' };

const list = byId('tokens');
const more = byId('more');

const withControls = (text: string) =>
  text.split(/([\r\n])/).map((part) => (/[\r\n]/.test(part) ? span(CONTROLS[part], part) : part));

/** The tokens of one reply, or a stretch of them, in the chosen view. They are drawn a page at a time. */
export class TokenList {
  private readonly view = choice('view');
  private readonly showsText: boolean;
  private readonly specialIds: Set<number>;
  private readonly segments: Generator<Segment>;
  private readonly drawn: { segment: Segment; element: Element }[] = [];
  private selected = -1;

  constructor(
    private readonly reply: Inspection,
    private readonly stretch: Stretch = { start: 0, end: reply.tokens.length },
  ) {
    this.showsText = this.view === 'prompt' && !!reply.offsets;
    this.specialIds = new Set(reply.specialIds);
    this.segments = segmentsOf(this.showsText ? reply : { pictures: reply.pictures }, stretch);
    byId('long-note').hidden = this.view !== 'prompt' || this.showsText;
    byId('detail').textContent = HINT;
    list.replaceChildren();
    this.drawPage();
    more.onclick = () => this.drawPage();
    list.onpointerover = ({ target }) => {
      const token = (target as Element).closest('.token');
      this.select(this.drawn.findIndex(({ element }) => element === token));
    };
    list.onkeydown = (event) => this.step(event);
  }

  private kindOf(id: number) {
    if (id === this.reply.unknownId) return 'unknown';
    return this.specialIds.has(id) ? 'special' : undefined;
  }

  private draw({ text, first, size, isPicture }: Segment) {
    if (isPicture) return span('token picture', `Picture: ${plural(size, 'token')}`);
    const id = this.reply.tokens[first];
    const piece = this.reply.pieces[id] ?? `${id}`;
    const shown = this.view === 'ids' ? `${id}` : text || piece;
    const kind = this.kindOf(id) ?? `tone-${this.drawn.length % TONES}`;
    const token = span(`token ${kind}`, ...withControls(shown));
    if (size > 1) token.dataset.tokens = `${size}`;
    if (kind === 'unknown' && shown.trim() !== piece) token.dataset.piece = piece;
    token.classList.toggle('unbroken', shown.length <= LONGEST_UNBROKEN);
    return token;
  }

  private drawPage() {
    let left = 0;
    for (let count = 0; count < PAGE_SIZE; count++) {
      const { done, value: segment } = this.segments.next();
      if (done) break;
      const element = this.draw(segment);
      this.drawn.push({ segment, element });
      list.append(element, this.showsText ? document.createElement('wbr') : ' ');
      left = this.stretch.end - segment.first - segment.size;
    }
    more.hidden = left === 0;
    more.textContent = `Show more (${plural(left, 'token')} left)`;
  }

  private step(event: KeyboardEvent) {
    if (!(event.key in STEPS) || event.altKey) return;
    event.preventDefault();
    this.select(Math.min(Math.max(this.selected + STEPS[event.key], 0), this.drawn.length - 1));
    this.drawn[this.selected]?.element.scrollIntoView({ block: 'nearest' });
  }

  private select(at: number) {
    if (at < 0) return;
    this.drawn[this.selected]?.element.classList.remove('selected');
    this.drawn[at].element.classList.add('selected');
    this.selected = at;
    const { first, size, isPicture } = this.drawn[at].segment;
    const ids = this.reply.tokens.slice(first, first + size);
    const what = isPicture
      ? `a picture, made of ${[...new Set(ids)].map((id) => this.describe(id)).join('; ')}`
      : ids.map((id) => this.describe(id)).join(' + ');
    const place = size > 1 ? `s ${formatNumber(first + 1)}–` : ' ';
    byId('detail').textContent = `Token${place}${formatNumber(first + size)}: ${what}`;
  }

  private describe(id: number) {
    const kind = this.kindOf(id);
    return `id ${id} “${this.reply.pieces[id] ?? ''}”${kind ? `, ${kind}` : ''}`;
  }
}
