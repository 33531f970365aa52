import { hasOwnStages } from '../rebuild/plan';
import { allOf, type TokenizerFormat } from './format';
import { bpeModel, byteLevel } from './stages';
import { readTokenizerJson } from './tokenizer-json';

/** GPT-2's two files. They do not say how text is split: GPT-2's way holds unless the tokenizer's class has its own. */
export const vocabAndMerges: TokenizerFormat = {
  filesAmong: allOf('vocab.json', 'merges.txt'),
  read({ contents, plan }) {
    if (!hasOwnStages(plan) && plan?.options.tokenizer_class) {
      throw new Error("the tokenizer's class does not say how to split text, so it takes a tokenizer.json");
    }
    const [vocab, merges] = ['vocab.json', 'merges.txt'].map((name) => new TextDecoder().decode(contents[name]));
    const lines = JSON.stringify(merges.split(/\r?\n/).filter(Boolean));
    const { lists } = readTokenizerJson(Buffer.from(`{"model":{"vocab":${vocab},"merges":${lines}}}`));
    if (!lists) throw new Error('they are not an object of ids and a list of pairs');
    return { definition: { pre_tokenizer: byteLevel(true), decoder: byteLevel(true), model: bpeModel() }, lists };
  },
};
