import { type AddedTokenTrie, buildTrie } from './added-token-finder';
import { resolveAddedTokens } from './added-tokens';
import { buildByteIds, LACKING, lacksBytes } from './alphabet';
import { findJunctions, type Junctions } from './junctions';
import { highestRank, type Lineage, traceLineage } from './lineage';
import { buildMergeTables, effectiveMerges, resolveMerges, type SymbolWriter } from './merge-list';
import type { MergeTables } from './merger';
import { ABSENT } from './pair-table';
import { Pieces } from './pieces';
import { type Pipeline, readPipeline } from './pipeline';
import { readBpeFile } from './read-file';
import { type Automaton, buildAutomaton } from './split/automaton';
import { TokenIndex } from './token-index';
import { requires } from './unsupported';
import { characterSize, viewOf } from './utf8';
import { buildVocabulary, MERGEABLE, type Vocabulary } from './vocabulary';
import { findWholeCharacters } from './whole-characters';

/** A tokenizer as read-only arrays in shared memory. */
export interface BpeTables {
  pipeline: Omit<Pipeline, 'patterns'>;
  automata: Automaton[];
  rawTokens: AddedTokenTrie;
  normalizedTokens: AddedTokenTrie;
  vocabulary: Vocabulary;
  /** A token index of the entries that their own bytes encode to. */
  words: Int32Array;
  byteIds: Int32Array;
  characters: Int32Array;
  merges: MergeTables;
  lineage: Lineage;
  junctions: Junctions;
}

/** Throws `Unsupported` for a definition that we do not implement exactly. */
export function buildTables(bytes: Buffer): BpeTables {
  const file = readBpeFile(bytes);
  const { model, added_tokens: addedTokens = [] } = file.definition;
  const fullPipeline = readPipeline(file.definition);
  const { patterns, ...pipeline } = fullPipeline;
  const { byteLevel } = pipeline;
  const pieces = new Pieces(file);
  const added = resolveAddedTokens(addedTokens, pieces, fullPipeline);
  const vocabulary = buildVocabulary(pieces, added, byteLevel);

  const index = indexOf(vocabulary, () => true);
  const byteIds = buildByteIds(index, pieces, byteLevel);
  requires(!lacksBytes(byteIds) || (byteLevel && !model.unk_token && !model.byte_fallback), 'no unknown token');
  const writeSymbols = byteLevel ? byteSymbols(vocabulary, byteIds) : characterSymbols(vocabulary, index);
  const merges = effectiveMerges(resolveMerges(file.merges, pieces, vocabulary), vocabulary, writeSymbols);
  const lineage = traceLineage(merges, vocabulary, byteLevel);

  return {
    pipeline,
    automata: patterns.map(buildAutomaton),
    rawTokens: buildTrie(added.filter(({ normalized }) => !normalized)),
    normalizedTokens: buildTrie(added.filter(({ normalized }) => normalized)),
    vocabulary,
    words: (pipeline.ignoreMerges ? index : indexOf(vocabulary, (id) => highestRank(lineage, id) !== ABSENT)).slots,
    byteIds,
    characters: findWholeCharacters(merges, vocabulary, lineage),
    merges: buildMergeTables(merges),
    lineage,
    junctions: findJunctions(merges, vocabulary),
  };
}

function indexOf(vocabulary: Vocabulary, isWanted: (id: number) => boolean) {
  const index = TokenIndex.empty(vocabulary);
  vocabulary.flags.forEach((flags, id) => {
    if (flags & MERGEABLE && isWanted(id)) index.add(id);
  });
  return index;
}

function byteSymbols({ bytes }: Vocabulary, byteIds: Int32Array): SymbolWriter {
  return (start, end, symbols) => {
    for (let at = start; at < end; at++) {
      if (byteIds[bytes[at]] === LACKING) return 0;
      symbols[at - start] = byteIds[bytes[at]];
    }
    return end - start;
  };
}

function characterSymbols({ bytes }: Vocabulary, index: TokenIndex): SymbolWriter {
  const { view } = viewOf(bytes);
  return (start, end, symbols) => {
    let count = 0;
    for (let at = start; at < end; at += characterSize(bytes[at])) {
      symbols[count] = index.find(view, at, at + characterSize(bytes[at]));
      if (symbols[count++] < 0) return 0;
    }
    return count;
  };
}
