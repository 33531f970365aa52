import type { TokenizerSpec } from '../../spec';
import { requires } from '../../unsupported';
import type { BpeTables } from '../tables';
import { LACKING, lacksBytes } from '../tables/alphabet';
import { GIVEN, highestRank } from '../tables/lineage';
import { ABSENT } from '../tables/pair-table';
import { TokenIndex } from '../tables/token-index';
import { MERGEABLE, type Vocabulary } from '../tables/vocabulary';
import { characterSize, viewOf } from '../utf8';
import { resolveAddedTokens } from './added-tokens';
import { buildByteIds } from './alphabet';
import { buildAutomaton } from './automaton';
import { findCutTokens } from './cut-tokens';
import { findJunctions } from './junctions';
import { traceLineage } from './lineage';
import { buildMergeTables, effectiveMerges, resolveMerges, type SymbolWriter } from './merge-list';
import { Pieces } from './pieces';
import { readPipeline } from './pipeline';
import { buildTrie } from './trie';
import { buildVocabulary } from './vocabulary';
import { findWholeCharacters } from './whole-characters';

/** Throws `Unsupported` for a definition that we do not implement exactly. */
export function buildTables({ definition, lists }: TokenizerSpec): BpeTables {
  requires(lists, 'a vocabulary of pieces with ids');
  const { model, added_tokens: addedTokens = [] } = definition;
  const fullPipeline = readPipeline(definition);
  const { patterns, ...pipeline } = fullPipeline;
  const { byteLevel } = pipeline;
  const pieces = new Pieces(lists);
  const added = resolveAddedTokens(addedTokens, pieces, fullPipeline);
  const vocabulary = buildVocabulary(pieces, added, byteLevel);

  const index = indexOf(vocabulary, () => true);
  const byteIds = buildByteIds(index, pieces, byteLevel);
  requires(!lacksBytes(byteIds) || (byteLevel && !model.unk_token && !model.byte_fallback), 'no unknown token');
  const writeSymbols = byteLevel ? byteSymbols(vocabulary, byteIds) : characterSymbols(vocabulary, index);
  const merges = effectiveMerges(resolveMerges(lists.merges, pieces, vocabulary), vocabulary, writeSymbols);
  const lineage = traceLineage(merges, vocabulary, byteLevel);
  const isUnmerged = (id: number) =>
    highestRank(lineage, id) === GIVEN || (pipeline.ignoreMerges && highestRank(lineage, id) === ABSENT);

  return {
    pipeline,
    automata: patterns.map(buildAutomaton),
    rawTokens: buildTrie(added.filter(({ normalized }) => !normalized)),
    addedTokens: new Map(added.map(({ content, id }) => [content, id])),
    cutTokens: findCutTokens(added.filter(({ normalized }) => !normalized)),
    normalizedTokens: buildTrie(added.filter(({ normalized }) => normalized)),
    vocabulary,
    unmerged: indexOf(vocabulary, isUnmerged).slots,
    byteIds,
    characters: findWholeCharacters(merges, vocabulary, lineage),
    merges: buildMergeTables(merges),
    lineage,
    junctions: findJunctions(merges, vocabulary),
  };
}

function indexOf(vocabulary: Vocabulary, isWanted: (id: number) => boolean) {
  const ids: number[] = [];
  vocabulary.flags.forEach((flags, id) => {
    if (flags & MERGEABLE && isWanted(id)) ids.push(id);
  });
  const index = TokenIndex.empty(vocabulary, ids.length);
  for (const id of ids) index.add(id);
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
