import { hash, randomBytes } from 'node:crypto';
import type { Entry, Store } from './store';
import { LONGEST_HASHED_STRING, ownCopy } from './v8-strings';

/** Makes fingerprints unpredictable, so that no client can aim at another's slots. */
const SECRET = randomBytes(16).toString('hex');

/** One kind of thing that is kept, and how to tell that it was made from the same source. */
export interface Kind<Source, Content> {
  /** Of all of the source: agents' turns can be alike but for one number, and would then evict each other. */
  fingerprint(source: Source): number;
  /** Compares all of the source. This alone makes reuse exact. */
  isMadeFrom(content: Content, source: Source): boolean;
  /** The memory that the content takes, or a guess at it before it is made. */
  bytesFor(source: Source, content?: Content): number;
}

export type Lookup<Content> = { found: Content } | { keep(content: Content): void } | undefined;

function mix(fingerprint: number, seed: number) {
  const mixed = Math.imul(fingerprint ^ seed, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

const isEntryOf = <Source, Content>(
  entry: Entry | undefined,
  scope: string,
  kind: Kind<Source, Content>,
  source: Source,
): entry is Entry => entry?.scope === scope && entry.kind === kind && kind.isMadeFrom(entry.content as Content, source);

/**
 * One client's view of the store, for one request.
 *
 * Something is kept when it is seen again, or at once in a request that is mostly a repeat. So traffic that never repeats
 * pays for no copy and evicts nothing.
 */
export class History {
  /** Whether anything that was looked for had been seen before. */
  hasRecurred = false;
  private digest?: { scope: string; seed: number };
  private salt = '';
  private latest?: Entry;
  private texts?: Map<string, string>;
  /** The bytes that have recurred in this request, less those that are new. */
  private credit = 0;
  /** How long the latest of them took to recur. */
  private interval = 0;

  constructor(
    private readonly store: Store,
    private readonly client: string,
  ) {}

  /** Narrows the view to the requests with the same salt. */
  setSalt(salt: string) {
    if (salt !== this.salt) this.digest = undefined;
    this.salt = salt;
  }

  /** Gives what was kept, or a way to keep it if that is worth it, or nothing. */
  look<Source, Content>(kind: Kind<Source, Content>, source: Source): Lookup<Content> {
    this.digest ??= this.digestScope();
    const { scope, seed } = this.digest;
    const { store, latest } = this;
    // What followed the latest find last time mostly does so again, which saves the fingerprint.
    let entry = latest?.next;
    if (!isEntryOf(entry, scope, kind, source)) {
      // Thirty bits make a small integer, which a Map takes without allocating.
      const fingerprint = mix(kind.fingerprint(source), seed) >>> 2;
      entry = store.get(fingerprint);
      if (!isEntryOf(entry, scope, kind, source)) return this.offer(fingerprint, scope, kind, source);
      if (latest) latest.next = entry;
    }
    this.latest = entry;
    this.noteRecurrence(kind.bytesFor(source), store.use(entry));
    return { found: entry.content as Content };
  }

  /** Notes a string that was parsed in this request and is kept. */
  noteText(text: string) {
    if (text.length > LONGEST_HASHED_STRING) return;
    this.texts ??= new Map();
    this.texts.set(text, text);
  }

  /** The same text, fit to be kept. If it is a string that is kept already, it compares with itself at a glance. */
  keepable(text: string) {
    return this.texts?.get(text) ?? ownCopy(text);
  }

  private offer<Source, Content>(fingerprint: number, scope: string, kind: Kind<Source, Content>, source: Source) {
    this.latest = undefined;
    const bytes = kind.bytesFor(source);
    const interval = this.store.sight(fingerprint);
    if (interval === undefined) this.credit -= bytes;
    else this.noteRecurrence(bytes, interval);
    if ((interval === undefined && this.credit < 0) || !this.store.hasRoom(bytes, this.interval)) return undefined;
    return {
      keep: (content: Content) => this.store.set(fingerprint, { scope, kind, content }, kind.bytesFor(source, content)),
    };
  }

  private noteRecurrence(bytes: number, interval: number) {
    this.hasRecurred = true;
    this.credit += bytes;
    this.interval = interval;
  }

  /** Entries outlive the request, so they hold no credential itself. */
  private digestScope() {
    const scope = hash('sha256', JSON.stringify([SECRET, this.client, this.salt]), 'hex');
    return { scope, seed: Number.parseInt(scope.slice(0, 8), 16) | 0 };
  }
}
