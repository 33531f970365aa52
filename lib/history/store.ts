import { LRUCache } from 'lru-cache';

/** Entries hold users' text, so they go this long after their last use. */
export const LIFETIME_MS = 5 * 60_000;
const SWEEP_MS = 15_000;
const SIGHTING_SLOTS = 1 << 18;
/** What an entry takes beside its content. */
const ENTRY_BYTES = 400;

export interface Entry {
  readonly fingerprint: number;
  /** These four are empty once the entry is dropped, as another may still point to it. */
  scope?: string;
  kind?: object;
  content?: unknown;
  /** What was found next after this entry was last found. */
  next?: Entry;
  /** The clock at its last use, and when it last moved to the front of the queue. */
  usedAt: number;
  movedAt: number;
  usedInSweep: number;
}

function empty(entry: Entry) {
  entry.scope = entry.kind = entry.content = entry.next = undefined;
}

/**
 * What is kept of earlier requests, by fingerprint. A fingerprint only says where to look; `History` compares the rest.
 *
 * A full store keeps its entries against one that recurs less often than they do. Otherwise, with more conversations
 * taking turns than fit, each would evict the one that is next.
 */
export class Store {
  private readonly entries: LRUCache<number, Entry>;
  /** In pairs: a fingerprint that is not kept, and the clock when it was last seen. It holds no text. */
  private readonly sightings = new Int32Array(2 * SIGHTING_SLOTS);
  /** Counts lookups, and wraps around. */
  private clock = 0;
  /** Ages go by sweeps, which spares each lookup a look at the time. */
  private sweeps = 0;
  private sweeper?: NodeJS.Timeout;

  constructor(private readonly maxBytes: number) {
    this.entries = new LRUCache({ maxSize: maxBytes, dispose: empty });
  }

  get bytes() {
    return this.entries.calculatedSize;
  }

  get(fingerprint: number) {
    return this.entries.peek(fingerprint);
  }

  /** Notes that an entry was found, and gives the time since it last was. */
  use(entry: Entry) {
    const clock = this.tick();
    const interval = (clock - entry.usedAt) | 0;
    entry.usedAt = clock;
    // One that is still near the front of the queue can stay where it is.
    if (entry.usedInSweep !== this.sweeps || (clock - entry.movedAt) >>> 0 > this.entries.size >> 2) {
      this.entries.get(entry.fingerprint);
      entry.movedAt = clock;
      entry.usedInSweep = this.sweeps;
    }
    return interval;
  }

  /** Notes something that was not found, and gives the time since it was last seen, if it was. */
  sight(fingerprint: number) {
    const { sightings } = this;
    const clock = this.tick();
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

  set(fingerprint: number, { scope, kind, content }: Pick<Entry, 'scope' | 'kind' | 'content'>, bytes: number) {
    const { clock, sweeps } = this;
    this.entries.set(
      fingerprint,
      { fingerprint, scope, kind, content, next: undefined, usedAt: clock, movedAt: clock, usedInSweep: sweeps },
      { size: Math.ceil(bytes) + ENTRY_BYTES },
    );
    this.sweeper ??= setInterval(() => this.sweep(), SWEEP_MS).unref();
  }

  private tick() {
    this.clock = (this.clock + 1) | 0;
    return this.clock;
  }

  private get oldest() {
    const [entry] = this.entries.rvalues();
    return entry as Entry | undefined;
  }

  private sweep() {
    this.sweeps++;
    const isExpired = (entry: Entry | undefined) =>
      entry && (this.sweeps - entry.usedInSweep) * SWEEP_MS >= LIFETIME_MS;
    while (isExpired(this.oldest)) this.entries.pop();
    if (this.entries.size > 0) return;
    clearInterval(this.sweeper);
    this.sweeper = undefined;
  }
}
