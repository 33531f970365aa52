/** The ids of one stretch of a prompt. */
export interface Run {
  readonly ids: Uint32Array;
  /** For a run that later requests share: its ids as a reply has them, or null until one is written. */
  written?: string | null;
}

/** A prompt's ids, in the runs that they were encoded or found in. A count or a reply needs no array of them all. */
export class IdRuns {
  readonly length: number;

  constructor(readonly runs: readonly Run[]) {
    let length = 0;
    for (const { ids } of runs) length += ids.length;
    this.length = length;
  }

  static of(ids: Uint32Array) {
    return new IdRuns([{ ids }]);
  }

  /** An array that no other request has. */
  toArray(): Uint32Array {
    const { runs } = this;
    if (runs.length === 1 && runs[0].written === undefined) return runs[0].ids;
    // Every byte is about to be written, so none needs clearing.
    const joined = new Uint32Array(Buffer.allocUnsafeSlow(4 * this.length).buffer);
    let at = 0;
    for (const { ids } of runs) {
      joined.set(ids, at);
      at += ids.length;
    }
    return joined;
  }
}
