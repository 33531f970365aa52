import { createHash, randomBytes } from 'node:crypto';
import type { Store } from './store';

/** Makes fingerprints unpredictable, so that no client can aim at another's slots. */
const SECRET = randomBytes(16);

/** One kind of thing that is kept, and how to tell that it was made from the same source. */
export interface Kind<Source, Content> {
  /** Quick, and the same for equal sources. It may look at a part only. */
  fingerprint(source: Source): number;
  /** Compares all of the source. This alone makes reuse exact. */
  isMadeFrom(content: Content, source: Source): boolean;
  /** The memory that the content takes, or a guess at it before it is made. */
  bytesFor(source: Source, content?: Content): number;
}

export type Lookup<Content> = { found: Content } | { keep(content: Content): void } | undefined;

export function mix(hash: number, value: number) {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** One client's view of the store, for one request. */
export class History {
  /** Whether anything that was looked for had been seen before. */
  hasRecurred = false;
  private digest?: { scope: string; seed: number };
  private salt = '';

  constructor(
    private readonly store: () => Store,
    private readonly client: string,
  ) {}

  /** Narrows the view to the requests with the same salt. */
  setSalt(salt: string) {
    this.salt = salt;
    this.digest = undefined;
  }

  /** Gives what was kept, or a way to keep it if that is worth it, or nothing. */
  look<Source, Content>(kind: Kind<Source, Content>, source: Source): Lookup<Content> {
    this.digest ??= this.digestScope();
    const { scope, seed } = this.digest;
    const store = this.store();
    // Thirty bits make a small integer, which a Map takes without allocating.
    const fingerprint = mix(kind.fingerprint(source), seed) >>> 2;
    const entry = store.get(fingerprint);
    const isFound = entry?.scope === scope && entry.kind === kind && kind.isMadeFrom(entry.content as Content, source);
    if (!isFound && !store.wants(fingerprint, kind.bytesFor(source))) return undefined;
    this.hasRecurred = true;
    if (isFound) return { found: entry.content as Content };
    return { keep: (content) => store.set(fingerprint, { scope, kind, content }, kind.bytesFor(source, content)) };
  }

  /** Entries outlive the request, so they hold no credential itself. */
  private digestScope() {
    const digest = createHash('sha256')
      .update(SECRET)
      .update(JSON.stringify([this.client, this.salt]))
      .digest();
    return { scope: digest.toString('latin1'), seed: digest.readInt32LE() };
  }
}
