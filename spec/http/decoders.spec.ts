import zlib from 'node:zlib';

const { brotliDecompress } = zlib;
const started = [];
// The module takes the function as it loads.
jest.spyOn(zlib, 'brotliDecompress').mockImplementation((...call) => started.push(() => brotliDecompress(...call)));
const { decode } = require('../../lib/http/decoders').findDecoder('br');

const [SMALL, LARGE] = [100, 1000];
const settle = () => new Promise(setImmediate);

it('decodes one small and one large Brotli body at a time, and goes on after a damaged one', async () => {
  const damaged = decode(Buffer.from('no Brotli'), LARGE);
  const large = decode(zlib.brotliCompressSync('large'), LARGE);
  const small = decode(zlib.brotliCompressSync('small'), SMALL);
  await settle();
  expect(started).toHaveLength(2);

  started[1]();
  expect(String(await small)).toBe('small');
  expect(started).toHaveLength(2);

  started[0]();
  await expect(damaged).rejects.toMatchObject({ code: 'json_parse_error' });
  await settle();
  started[2]();
  expect(String(await large)).toBe('large');
});
