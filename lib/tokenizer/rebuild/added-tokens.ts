import { modelUnavailable } from '../../errors';
import { isRecord } from '../../options';
import { type AddedToken, addedToken } from '../definition';
import { GENERIC, type TokenizerClass } from './classes';
import type { RebuildPlan, SavedToken } from './plan';
import { readToken } from './special-tokens';

/** Tokens in the order of their first adding, which decides the ids of those that the vocabulary lacks. */
class AddedTokens {
  readonly byContent = new Map<string, AddedToken>();

  /** As in the Rust library, a token that is added again takes the new flags, but stays special. */
  add(tokens: AddedToken[]) {
    for (const token of tokens.filter(({ content }) => content !== '')) {
      const special = token.special || this.byContent.get(token.content)?.special === true;
      this.byContent.set(token.content, { ...token, special });
    }
  }

  addMissing(tokens: AddedToken[]) {
    this.add(tokens.filter(({ content }) => !this.byContent.has(content)));
  }
}

function tokensInConfig(decoder: unknown) {
  const fault =
    "The model's tokenizer_config.json has an added_tokens_decoder that is not tokens by their ids. Repair it.";
  if (!isRecord(decoder)) throw modelUnavailable(fault);
  return Object.entries(decoder).map(([id, saved]): SavedToken => {
    const token = isRecord(saved) && /^\d+$/.test(id) && readToken(saved);
    if (!token) throw modelUnavailable(fault);
    return [Number(id), token];
  });
}

/** The added tokens as the model was saved with them. Without `added_tokens_decoder`, those of tokenizer.json count. */
function savedTokens(inFile: AddedToken[], { olderTokens, options, className, vocabulary }: RebuildPlan) {
  const inJson = vocabulary === 'tokenizer.json' ? inFile.map((token): SavedToken => [token.id ?? 0, token]) : [];
  const byId = new Map(olderTokens ? [...olderTokens, ...inJson] : tokensInConfig(options.added_tokens_decoder));
  const matchesRawText = className === GENERIC && vocabulary === 'tokenizer.model';
  return [...byId]
    .sort(([left], [right]) => left - right)
    .map(([, token]) => (matchesRawText ? { ...token, normalized: false } : token));
}

/** The added tokens that transformers ends up with. A class with stages of its own starts without the file's. */
export function rebuildAddedTokens(inFile: AddedToken[], plan: RebuildPlan, { resets }: TokenizerClass): AddedToken[] {
  const isJson = plan.vocabulary === 'tokenizer.json';
  const named = Object.values(plan.named);
  // The control pieces of a SentencePiece file take the place of extra tokens.
  const extra = !isJson && !plan.listsExtra && inFile.length > 0 ? inFile : plan.extra;
  const isNamed = ({ content }: AddedToken) => named.some((token) => token.content === content);

  const tokens = new AddedTokens();
  if (plan.className === GENERIC) tokens.add(inFile);
  tokens.add(savedTokens(inFile, plan).map((token) => (isNamed(token) ? { ...token, special: true } : token)));
  tokens.addMissing([...named, ...extra]);
  if (resets.includes('named')) tokens.add(named.map(({ content }) => addedToken(content)));
  if (resets.includes('extra')) tokens.add(extra.map(({ content }) => addedToken(content)));
  if (plan.lowercasesNamed) tokens.add(named.map(({ content }) => addedToken(content.toLowerCase())));
  return [...tokens.byContent.values()];
}
