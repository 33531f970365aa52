import { TokenizeError } from '../../errors';
import { missingFile } from '../../files';
import type { Definition } from '../definition';
import type { Tokenizer } from '../tokenizer';
import type { RebuildPlan } from './plan';

/** What transformers does around the pipeline, which no stage of a `tokenizer.json` can say. */
export interface Habits {
  /** The spelling of a special token is ordinary text, also where a template wrote it. */
  splitsSpecial: boolean;
  /** Decoding drops the spaces before punctuation and contractions. */
  cleansUp: boolean;
  /** Code Llama's mark, at which its class rearranges a prompt. */
  fillToken?: string;
  /** Any text may hold a token of the added_tokens.json that the cache lacks. */
  lacksOlderTokens: boolean;
}

/** In order: each replacement works on the result of the last. */
const UNCLEAN = [' .', ' ?', ' !', ' ,', " ' ", " n't", " 'm", " 's", " 've", " 're"];

export function habitsOf({ options, className, named, lacksOlderTokens }: RebuildPlan, { model }: Definition): Habits {
  const mayClean = !model.merges || options.clean_up_tokenization_spaces_for_bpe_even_though_it_will_corrupt_output;
  return {
    splitsSpecial: Boolean(options.split_special_tokens),
    cleansUp: Boolean(options.clean_up_tokenization_spaces && mayClean),
    fillToken: className === 'CodeLlamaTokenizer' ? named.fill_token?.content : undefined,
    lacksOlderTokens,
  };
}

/** Latin-1 keeps every byte, also of broken UTF-8. */
function cleanUp(decoded: Buffer) {
  const text = UNCLEAN.reduce((text, unclean) => text.replaceAll(unclean, unclean.trim()), decoded.toString('latin1'));
  return Buffer.from(text, 'latin1');
}

const infillingRefusal = (fillToken: string) =>
  new TokenizeError(
    'unsupported_content',
    `vLLM rearranges a prompt around ${fillToken}, which is not done here. Write <PRE>, <SUF> and <MID> yourself.`,
  );

export function withHabits(tokenizer: Tokenizer, habits: Habits): Tokenizer {
  if (!Object.values(habits).some(Boolean)) return tokenizer;
  const { splitsSpecial, cleansUp, fillToken, lacksOlderTokens } = habits;
  return {
    get addedTokens() {
      return tokenizer.addedTokens;
    },
    cutting: splitsSpecial ? undefined : tokenizer.cutting,
    encode(segments, options, budget) {
      if (lacksOlderTokens) throw missingFile('added_tokens.json');
      if (fillToken && segments.some((segment) => 'text' in segment && segment.text.includes(fillToken)))
        throw infillingRefusal(fillToken);
      const given = splitsSpecial ? segments.map((segment) => ({ ...segment, parsesSpecial: false })) : segments;
      return tokenizer.encode(given, options, budget);
    },
    async decode(ids, options, budget) {
      if (lacksOlderTokens) throw missingFile('added_tokens.json');
      if (cleansUp) budget.spend(options.size);
      const decoded = await tokenizer.decode(ids, options, budget);
      return cleansUp ? cleanUp(decoded) : decoded;
    },
    decodedSize: (id) => tokenizer.decodedSize(id),
    piece: (id) => tokenizer.piece(id),
    idOf: (piece) => tokenizer.idOf(piece),
  };
}
