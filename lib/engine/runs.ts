/** The ids of one stretch of a prompt. */
export interface Run {
  readonly ids: Uint32Array;
  /** For a run that later requests share: its ids as a reply has them, or null until one is written. */
  written?: Uint8Array | null;
}

/** Beside the ids and not with them, so that whatever makes other ids of them leaves the runs behind by itself. */
const runsByIds = new WeakMap<Uint32Array, Run[]>();

export function joinRuns(runs: Run[]): Uint32Array {
  const length = runs.reduce((sum, { ids }) => sum + ids.length, 0);
  // Every byte is about to be written, so none needs clearing.
  const joined = new Uint32Array(Buffer.allocUnsafeSlow(4 * length).buffer);
  let at = 0;
  for (const { ids } of runs) {
    joined.set(ids, at);
    at += ids.length;
  }
  if (runs.some(({ written }) => written !== undefined)) runsByIds.set(joined, runs);
  return joined;
}

export const runsOf = (ids: Uint32Array): Run[] => runsByIds.get(ids) ?? [{ ids }];
