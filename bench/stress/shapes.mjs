import { tool } from '../bodies.mjs';
import { corpus } from '../corpus.mjs';
import { times } from './host.mjs';

const chinese = (await corpus('cjk', 'test')).replace(/[^\p{Script=Han}，。]/gu, '');
const filled = (text, length) => text.repeat(Math.ceil(length / text.length)).slice(0, length);
const user = (content) => ({ role: 'user', content });

/** Each gives a body at a share of its full size. */
export const SHAPES = {
  '8 MB of Chinese': (share) => ({ prompt: filled(chinese, (8e6 / 3) * share).toWellFormed() }),
  '4 MB of one letter': (share) => ({ prompt: 'a'.repeat(4e6 * share) }),
  '4 MB of spaces': (share) => ({ prompt: ' '.repeat(4e6 * share) }),
  '100,000 combining marks': (share) => ({ prompt: `a${filled('\u0301\u0323\u0334', 1e5 * share)}` }),
  '990,000 tiny JSON values': (share) => ({ prompt: 'a', more: times(99e4 * share, () => ({})) }),
  '100,000 messages': (share) => ({
    messages: times(1e5 * share, (at) => ({ role: at % 2 ? 'assistant' : 'user', content: `Line ${at}` })),
  }),
  '20,000 tools': (share) => ({
    messages: [user('Hi')],
    tools: times(2e4 * share, (at) => tool(at, () => `Text ${at}`)),
  }),
  '2 million ids': (share) => ({ tokens: times(2e6 * share, (at) => ((at * 7919) % 150_000) % 32_000) }),
};

export const routeOf = (body) => (body.tokens ? '/detokenize' : '/tokenize');
