import { TEKKEN } from '../bpe/build/patterns';
import { addedToken } from '../definition';
import { asBuffer } from '../shared-array';
import { stringAt } from '../spec';
import { allOf, type TokenizerFormat } from './format';
import { mistralSpec } from './mistral-sentencepiece';
import { BYTE, CONTROL, NORMAL, UNKNOWN, USER_DEFINED } from './sentencepiece-proto';
import { beginningWith, tiktokenDefinition } from './stages';
import { readTokenizerJson } from './tokenizer-json';

const BOS_ID = 1;

/** Mistral has published one SentencePiece vocabulary: scores fall with the id, and runs of spaces come last. */
function pieceOf(text: string, id: number, isAdded: boolean) {
  const score = /^▁+$/.test(text) ? -1e9 : -id;
  if (text === '<unk>') return { text, score, type: UNKNOWN };
  if (/^\[(REFERENCE_DOC_\d+|\/?REF)\]$/.test(text)) return { text, score, type: USER_DEFINED };
  return { text, score, type: isAdded ? CONTROL : /^<0x..>$/.test(text) ? BYTE : NORMAL };
}

/**
 * For a cache that has a Mistral model's tokenizer.json and lacks its own file. The vocabulary is the same, so prompts
 * can be encoded in Mistral's way. Chats cannot, since only the missing file has their format's version.
 */
export const mistralStandIn = (missingFile: string): TokenizerFormat => ({
  filesAmong: allOf('tokenizer.json'),
  read({ contents }) {
    const { definition, lists } = readTokenizerJson(asBuffer(contents['tokenizer.json']));
    if (!lists) throw new Error('it has no BPE vocabulary');
    const added = definition.added_tokens?.map(({ content }) => content) ?? [];
    if (missingFile === 'tekken.json') {
      const controls = added.map((text) => addedToken(text));
      const tekken = { ...tiktokenDefinition(TEKKEN, controls), post_processor: beginningWith('<s>', BOS_ID) };
      return { definition: tekken, lists, library: { mistral: { file: 'tekken', version: 0, missingFile } } };
    }
    const isAdded = new Set(added);
    const byId = lists.ids.map((id, at) => ({ id, text: stringAt(lists.pieces, at) })).sort((a, b) => a.id - b.id);
    const pieces = byId.map(({ id, text }) => pieceOf(text, id, isAdded.has(text)));
    const model = { pieces, bosId: BOS_ID, eosId: 2, byteFallback: true, addsDummyPrefix: true, normalizes: false };
    return mistralSpec(model, { version: 0, missingFile });
  },
});
