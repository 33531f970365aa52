import { addedToken } from '../definition';
import type { TokenizerSpec } from '../spec';
import type { MistralSettings } from '../tokenizer';
import type { TokenizerFormat } from './format';
import * as proto from './sentencepiece-proto';
import { assertPlain, definitionOf, listsByScore, type Model, textsOf, userDefinedToken } from './sentencepiece-spec';
import { beginningWith } from './stages';

const MISTRAL_FILE = /^tokenizer\.model(?:\.v(\d+)(m1)?)?$/;
const M1_IMAGE = { patchSize: 16, maxSize: 1024 };

const lastMistralFile = (names: string[]) =>
  names
    .filter((name) => MISTRAL_FILE.test(name))
    .sort()
    .slice(-1);

/** The model as SentencePiece itself runs it for Mistral's library. */
export function mistralSpec(model: Model, settings: Omit<MistralSettings, 'file'>): TokenizerSpec {
  assertPlain(model);
  const added = [
    ...textsOf(model, proto.CONTROL).map((text) => addedToken(text)),
    ...textsOf(model, proto.USER_DEFINED).map(userDefinedToken),
  ];
  const post_processor = beginningWith(model.pieces[model.bosId].text, model.bosId);
  return {
    definition: { ...definitionOf(model, model.addsDummyPrefix, added), post_processor },
    // Runs of spaces share one score, and the leftmost merge wins: so a run grows as long as it can.
    lists: listsByScore(model, (a, b) => b.text.length - a.text.length),
    library: { mistral: { ...settings, file: 'sentencepiece' } },
  };
}

/** The file's name gives the chat format's version. */
export const mistralSentencePiece: TokenizerFormat = {
  filesAmong: lastMistralFile,
  read({ contents, names }) {
    const [name] = lastMistralFile(names);
    const [, version = 1, hasImages] = MISTRAL_FILE.exec(name) ?? [];
    const image = hasImages ? M1_IMAGE : undefined;
    return mistralSpec(proto.readSentencePiece(contents[name]), { version: Number(version), image });
  },
};
