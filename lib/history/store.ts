import { LRUCache } from 'lru-cache';

/** Entries hold users' text, so they go this long after their last use. */
export const LIFETIME_MS = 5 * 60_000;
const SWEEP_MS = 15_000;
const SIGHTING_SLOTS = 1 << 18;
/** What an entry takes beside its content. */
const ENTRY_BYTES = 400;

export interface Entry {
  readonly scope: string;
  readonly kind: object;
  readonly content: unknown;
  /** The fingerprint that was looked for after this entry was last found. */
  next: number;
  /** The time between its last two uses, by the store's clock. */
  interval: number;
}

interface Dated extends Entry {
  /** The clock, and the count of sweeps, at its last use. */
  usedAt: number;
  usedInSweep: number;
}

/**
 * What is kept of earlier requests, by fingerprint. A fingerprint only says where to look; `History` compares the rest.
 *
 * A full store keeps its entries against one that recurs less often than they do. Otherwise, with more conversations
 * taking turns than fit, each would evict the one that is next.
 */
export class Store {
  private readonly entries: LRUCache<number, Dated>;
  /** In pairs: a fingerprint that is not kept, and the clock when it was last seen. It holds no text. */
  private readonly sightings = new Int32Array(2 * SIGHTING_SLOTS);
  /** Counts lookups, and wraps around. */
  private clock = 0;
  /** Ages go by sweeps, which spares each lookup a look at the time. */
  private sweeps = 0;
  private sweeper?: NodeJS.Timeout;

  constructor(private readonly maxBytes: number) {
    this.entries = new LRUCache({ maxSize: maxBytes });
  }

  get bytes() {
    return this.entries.calculatedSize;
  }

  get(fingerprint: number): Entry | undefined {
    this.clock = (this.clock + 1) | 0;
    const entry = this.entries.get(fingerprint);
    if (!entry) return undefined;
    entry.interval = (this.clock - entry.usedAt) | 0;
    entry.usedAt = this.clock;
    entry.usedInSweep = this.sweeps;
    return entry;
  }

  /** Notes something that was not found, and gives the time since it was last seen, if it was. */
  sight(fingerprint: number) {
    const { sightings, clock } = this;
    const slot = 2 * (fingerprint & (SIGHTING_SLOTS - 1));
    const interval = sightings[slot] === fingerprint ? (clock - sightings[slot + 1]) | 0 : undefined;
    sightings[slot] = fingerprint;
    sightings[slot + 1] = clock;
    return interval;
  }

  /** Whether something of this size, which recurs at this interval, is worth what it would evict. */
  hasRoom(bytes: number, interval: number) {
    if (bytes > this.maxBytes / 4) return false;
    if (this.bytes + bytes + ENTRY_BYTES <= this.maxBytes) return true;
    const { oldest } = this;
    return !oldest || ((this.clock - oldest.usedAt) | 0) > 2 * interval;
  }

  set(fingerprint: number, { scope, kind, content }: Omit<Entry, 'next' | 'interval'>, bytes: number) {
    this.entries.set(
      fingerprint,
      { scope, kind, content, next: 0, interval: 0, usedAt: this.clock, usedInSweep: this.sweeps },
      { size: Math.ceil(bytes) + ENTRY_BYTES },
    );
    this.sweeper ??= setInterval(() => this.sweep(), SWEEP_MS).unref();
  }

  private get oldest() {
    const [entry] = this.entries.rvalues();
    return entry as Dated | undefined;
  }

  private sweep() {
    this.sweeps++;
    const isExpired = (entry: Dated | undefined) =>
      entry && (this.sweeps - entry.usedInSweep) * SWEEP_MS >= LIFETIME_MS;
    while (isExpired(this.oldest)) this.entries.pop();
    if (this.entries.size > 0) return;
    clearInterval(this.sweeper);
    this.sweeper = undefined;
  }
}
