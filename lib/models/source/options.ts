export interface DownloadProgress {
  file: string;
  /** Bytes so far. */
  loaded: number;
  total: number;
}

export interface ReadOptions {
  /** A branch, tag or commit of a Hub model. Defaults to `main`. */
  revision?: string;
  /** Called for downloads only, not for files that are already on disk. */
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** Picks the files to read, of all that a model has. */
export type FileChoice = (names: string[]) => string[];
