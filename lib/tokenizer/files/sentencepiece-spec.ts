import { META_SPACE } from '../bpe/tables/pipeline';
import { type AddedToken, addedToken, type Definition, type Stage } from '../definition';
import { listsOf } from './lists';
import * as proto from './sentencepiece-proto';
import { bpeModel } from './stages';

export type Model = proto.SentencePieceModel;

export const textsOf = ({ pieces }: Model, ...types: number[]) =>
  pieces.filter(({ type }) => types.includes(type)).map(({ text }) => text);

export const allPieces = ({ pieces }: Model) => pieces.map(({ text }) => text);

const replace = (from: string, content: string): Stage => ({ type: 'Replace', pattern: { String: from }, content });

export function listsByScore(model: Model, breakTie = (_a: proto.Piece, _b: proto.Piece) => 0) {
  const normal = model.pieces.filter(({ type }) => type === proto.NORMAL);
  const ranked = normal.sort((a, b) => b.score - a.score || breakTie(a, b)).map(({ text }) => text);
  return listsOf(allPieces(model), ranked);
}

/** With `prepends`, each stretch of text gets a space before it, even one that begins with a space. */
export function definitionOf(model: Model, prepends: boolean, added: AddedToken[]): Definition {
  const prepend = prepends ? [{ type: 'Prepend', prepend: META_SPACE }] : [];
  const strip = model.addsDummyPrefix ? [{ type: 'Strip', content: ' ', start: 1, stop: 0 }] : [];
  const decoders = [replace(META_SPACE, ' '), { type: 'ByteFallback' }, { type: 'Fuse' }, ...strip];
  const [unknown] = textsOf(model, proto.UNKNOWN);
  return {
    added_tokens: added,
    normalizer: { type: 'Sequence', normalizers: [...prepend, replace(' ', META_SPACE)] },
    decoder: { type: 'Sequence', decoders },
    model: bpeModel({ unk_token: unknown, fuse_unk: true, byte_fallback: model.byteFallback }),
  };
}

export const userDefinedToken = (text: string) => ({ ...addedToken(text, false), normalized: true, verbatim: true });

export function assertPlain({ normalizes }: Model) {
  if (normalizes) throw new Error('it normalizes text, so it takes a tokenizer.json');
}
