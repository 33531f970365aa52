// Clients that send too much, too slowly or too densely, or that do not read.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { folderOf } from '../inputs.mjs';
import { bytesOf, check, times } from './host.mjs';
import { SHAPES } from './shapes.mjs';
import { GUARDED, OVER_LONG, runTrials } from './trial.mjs';

const MEBIBYTE = 2 ** 20;
const flood =
  (count, ...request) =>
  (send) =>
    Promise.all(times(count, () => send(...request)));
const statusOf = async (req) => ({ status: (await once(req, 'response'))[0].statusCode });

const braces = Buffer.from(`{"prompt":"a","more":[${'{},'.repeat(5.3e6)}{}]}`);
const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 5 };
const bomb = brotliCompressSync(Buffer.alloc(20 * MEBIBYTE, ' '), { params });
const spaces = Buffer.alloc(16 * MEBIBYTE - 1000, ' ');
/** Each id decodes to 13 bytes. */
const idsOf = (count) => bytesOf({ tokens: Array(count).fill(151643) });

/** The replies are not read until their deadline is long past, and then they must prove to have been cut off. */
const neverRead = (count, body, headers, patienceMs) => (_send, open) =>
  Promise.all(
    times(count, async () => {
      const [res] = await once(open('/detokenize', headers).end(body), 'response');
      await setTimeout(patienceMs);
      const isWhole = await res.toArray().then(Boolean, () => false);
      check(!isWhole || res.statusCode !== 200, 'an unread reply was kept');
      return { status: res.statusCode };
    }),
  );

await runTrials('Other clients', {
  '100 over-long chats of 1 MB': { attack: flood(100, GUARDED, OVER_LONG), expected: [400] },
  '40 prompts of 8 MB': { attack: flood(40, '/tokenize', bytesOf(SHAPES['8 MB of Chinese'](1))), expected: [200, 503] },
  'Four uploads stalled near 16 MiB': {
    attack: (_send, open) =>
      Promise.all(
        times(4, () => {
          const req = open(GUARDED, { 'content-length': spaces.length + 1 });
          req.write(spaces);
          return statusOf(req);
        }),
      ),
    expected: [408],
  },
  'Four small gzip requests whose 26 MB replies are not read': {
    attack: neverRead(4, gzipSync(idsOf(2e6)), { 'content-encoding': 'gzip' }, 12_500),
    expected: [200],
  },
  'Five unread replies of 16 MB, with 4 MiB in flight and 1 s to stall': {
    host: { limits: { inFlightBytes: 4 * MEBIBYTE, stallMs: 1000 } },
    attack: neverRead(5, idsOf(1.25e6), {}, 2000),
    expected: [200],
  },
  [`200 Brotli bodies of ${bomb.length} bytes`]: {
    attack: flood(200, '/tokenize', bomb, { 'content-encoding': 'br' }),
    expected: [413, 503],
  },
  'Four times 16 MB of `{},`, with a heap of 256 MB': {
    host: { flags: ['--max-old-space-size=256'] },
    attack: flood(4, '/tokenize', braces),
    expected: [413],
  },
  'Ten batches of 63,000 empty prompts with offsets': {
    attack: flood(10, '/tokenize', bytesOf({ prompt: Array(63_000).fill(''), return_offsets: true })),
    expected: [200],
  },
  '100 calls of `/tokenizer_info` on Gemma': {
    prepare: (send) => send(`/load?${new URLSearchParams({ name: 'gemma', folder: folderOf('gemma3') })}`),
    attack: flood(100, '/tokenizer_info?model=gemma'),
    expected: [200],
  },
});
