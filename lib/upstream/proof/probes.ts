import type { Api } from '../../api';
import type { Trait } from '../../chat/traits';
import type { Kind } from '../kinds';
import { member } from '../reply';
import { CHATS, MESSAGES, RARE_CHATS, RESPONSES, say, text } from './chats';
import { blackPicture } from './picture';

export interface Probe {
  kind: Kind | Trait;
  name: string;
  api: Api;
  /** A value, or JSON text. */
  body: object | string;
  /** Whether it costs the server so much that its answer is kept from one proof to the next. */
  isHeavy?: boolean;
}

const PROMPTS = {
  'plain text': "Hello, world! It's \"fine\" , isn't it ? I'M HERE; they 're not .",
  'white space': '  a  b\t\tc \r\n\r\n\n  1. d\n\n22. e\u00a0f\u3000g   \n ',
  numbers: 'x1 12 123 1234567 3.14159 -0.5e10 1,000,000 ١٢٣٤ ½²',
  code: 'def f(x):\n\treturn {"k": x**2}  # getHTTPResponse_code\n\n\n</div>;//\n/* ==== */ https://a.b/c?d=e',
  scripts: 'naïve Zürich İß 日本語の文章、中文。 한국어 สวัสดีครับ हिन्दी مَرحبا Привет 🙂👩🏽‍💻 𒀀',
  'unnormalized text': 'e\u0301 A\u030a \u212b ﬁ ｆｕｌｌ \u1112\u1161\u11ab \u200b\ufeff\u00ad \u0001\u007f',
};

const COMMON_TOKENS = ['<s>', '</s>', '<unk>', '<|endoftext|>', '<|im_start|>', '[INST]', '[CLS]', '<think>'];
const MOST_TOKENS = 300;

/** The tokens that a tokenizer's config names or adds, at the start of a text and between words. */
function specialText(tokenizerInfo: object) {
  const named = Object.entries(tokenizerInfo).flatMap(([key, value]) => (/_tokens?$/.test(key) ? value : []));
  const added = Object.values(member(tokenizerInfo, 'added_tokens_decoder') ?? {});
  const tokens = new Set([...named, ...COMMON_TOKENS, ...added].filter((token) => typeof token === 'string'));
  return [...tokens]
    .slice(0, MOST_TOKENS)
    .map((token) => `${token}a ${token} b\n`)
    .join('');
}

const picture = (width: number, height: number) => ({
  type: 'image_url',
  image_url: { url: blackPicture(width, height) },
});
const showing = (...parts: object[]) => ({ messages: [say('user', parts)] });

const probesOf = (kind: Kind, api: Api, bodies: Record<string, object>, isHeavy = false): Probe[] =>
  Object.entries(bodies).map(([name, body]) => ({ kind, name, api, body, isHeavy }));

let pictures: Probe[] | undefined;

/** A server's bounds on a picture's size show only in pictures that are beyond the usual bounds. */
const pictureProbes = () => [
  ...probesOf('pictures', 'tokenize', {
    'tiny picture': showing(picture(9, 7), text('What is this?')),
    picture: showing(text('Look:'), picture(333, 215)),
  }),
  ...probesOf('pictures', 'tokenize', { 'huge picture': showing(picture(4800, 3600)) }, true),
];

function ownProbe(body: Probe['body'], at: number): Probe {
  const isChat = member(typeof body === 'string' ? JSON.parse(body) : body, 'messages') != null;
  return { kind: isChat ? 'chats' : 'prompts', name: `yours, number ${at + 1}`, api: 'tokenize', body };
}

/** All but the probes of decoding, which are made of the ids that these give. */
export function probesFor(tokenizerInfo: object, own: Probe['body'][]): Probe[] {
  const prompts = Object.entries({ ...PROMPTS, 'special tokens': specialText(tokenizerInfo) });
  pictures ??= pictureProbes();
  return [
    ...probesOf('prompts', 'tokenize', {
      ...Object.fromEntries(prompts.map(([name, prompt]) => [name, { prompt }])),
      'no added tokens': { prompt: ' Hi', add_special_tokens: false },
    }),
    ...probesOf('chats', 'chatCompletions', CHATS),
    ...probesOf('messages', 'messages', MESSAGES),
    ...probesOf('responses', 'responses', RESPONSES),
    ...RARE_CHATS.map(([trait, api, body]) => ({ kind: trait, name: `chat with ${trait}`, api, body })),
    ...pictures,
    ...own.map(ownProbe),
  ];
}
