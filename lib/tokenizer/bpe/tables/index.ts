import type { Automaton } from './automaton';
import type { Junctions } from './junctions';
import type { Lineage } from './lineage';
import type { Pipeline } from './pipeline';
import type { AddedTokenTrie } from './trie';
import type { Vocabulary } from './vocabulary';

export interface MergeTables {
  /** A pair table from two ids to the rank of their merge. */
  ranks: Int32Array;
  /** The id that each rank makes. Null if that is the rank itself. */
  results: Int32Array | null;
}

/** A tokenizer as read-only arrays in shared memory. `build/` writes them once, and `run/` reads them on any thread. */
export interface BpeTables {
  pipeline: Omit<Pipeline, 'patterns'>;
  automata: Automaton[];
  rawTokens: AddedTokenTrie;
  addedTokens: Map<string, number>;
  cutTokens: string[];
  normalizedTokens: AddedTokenTrie;
  vocabulary: Vocabulary;
  /** A token index of the entries that their own bytes encode to without a merge: symbols, and those of `ignore_merges`. */
  unmerged: Int32Array;
  /** The id that each byte starts as, or LACKING. */
  byteIds: Int32Array;
  /** At `2 * codePoint`, a character's token; after it, the highest rank that making it takes. See `findWholeCharacters`. */
  characters: Int32Array;
  merges: MergeTables;
  lineage: Lineage;
  junctions: Junctions;
}
