import { isRecord } from '../../options';
import { CL100K, KIMI } from '../bpe/build/patterns';
import { spellBytes } from '../bpe/spelling';
import { addedToken } from '../definition';
import { allOf, type TokenizerFormat } from './format';
import { listsOf } from './lists';
import { tiktokenDefinition } from './stages';

/** Kimi's code reserves this many ids after the vocabulary. */
const KIMI_RESERVED = 256;
const MAX_RESERVED = 100_000;

/** Each line is a token's bytes in base64, and its rank. */
function readRanks(file: Uint8Array): string[] {
  const lines = new TextDecoder().decode(file).trim().split(/\s*\n/);
  const ranked = Array.from({ length: lines.length }, () => '');
  lines.forEach((line, at) => {
    const [, token, rank] = /^([A-Za-z\d+/]+=*) (\d+)$/.exec(line) ?? [];
    if (ranked[Number(rank)] !== '') throw new Error(`its line ${at + 1} is not a token in base64 with a new rank`);
    ranked[Number(rank)] = spellBytes(Buffer.from(token, 'base64'));
  });
  return ranked;
}

/** The tokens after the vocabulary. The config names some of them, by id. */
function reservedTokens(listed: Record<string, unknown>, first: number, atLeast: number) {
  const length = Object.keys(listed).reduce((most, id) => Math.max(most, Number(id) + 1 - first), atLeast);
  if (!(length <= MAX_RESERVED)) throw new Error('added_tokens_decoder has an id far beyond its vocabulary');
  return Array.from({ length }, (_, at) => {
    const token = listed[first + at];
    if (!isRecord(token)) return addedToken(`<|reserved_token_${first + at}|>`);
    return addedToken(String(token.content), token.special !== false);
  });
}

/** The file holds no split pattern. Kimi's own class has one, and transformers gives its generic class another. */
export const tiktoken: TokenizerFormat = {
  filesAmong: allOf('tiktoken.model'),
  read({ contents, plan }) {
    const config = plan?.options ?? {};
    const ranked = readRanks(contents['tiktoken.model']);
    const listed = isRecord(config.added_tokens_decoder) ? config.added_tokens_decoder : {};
    const isKimi = (config.tokenizer_class ?? 'TikTokenTokenizer') === 'TikTokenTokenizer';
    const added = reservedTokens(listed, ranked.length, isKimi ? KIMI_RESERVED : 0);
    const spec = { definition: tiktokenDefinition(isKimi ? KIMI : CL100K, added), lists: listsOf(ranked, ranked) };
    const listedTokens = added.filter((_, at) => ranked.length + at in listed).map(({ content }) => content);
    return isKimi ? { ...spec, library: { kimi: { listedTokens } } } : spec;
  },
};
