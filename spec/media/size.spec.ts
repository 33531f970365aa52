import * as fc from 'fast-check';
import { TokenizeError } from '../../lib';
import { BadPicture } from '../../lib/media/bad-picture';
import { measure } from '../../lib/media/size';
import { BUDGET } from '../chat/helpers';
import { fileNamed, RECORDED } from './support';

const sizeOf = (source, budget = BUDGET) => measure({ source, form: 'url', path: ['picture'] }, budget);
const urlOf = (bytes) => `data:;base64,${bytes.toString('base64')}`;
const bytesOf = (url) => Buffer.from(url.split(',')[1], 'base64');

it.each(RECORDED.files.map((file) => [file.name, file]))('reads the file "%s" as vLLM does', (_, { url, size }) => {
  if (size) expect(sizeOf(url)).toEqual({ width: size[0], height: size[1] });
  else expect(() => sizeOf(url)).toThrow(BadPicture);
});

it('leaves a format that vLLM opens, and that is not read here, to the server', () => {
  expect(() => sizeOf(urlOf(Buffer.from('BM'.padEnd(60, '\0'))))).toThrow(
    expect.objectContaining({ uncountable: true }),
  );
});

it('decodes none of the pixels', () => {
  const jpeg = bytesOf(fileNamed('JPEG 4'));
  const large = Buffer.concat([jpeg.subarray(0, -2), Buffer.alloc(2 ** 20), jpeg.subarray(-2)]);
  const decode = jest.spyOn(Buffer, 'from');
  expect(sizeOf(urlOf(large))).toEqual({ width: 60, height: 20 });
  const decoded = decode.mock.results.reduce((sum, { value }) => sum + value.length, 0);
  decode.mockRestore();
  expect(decoded).toBeLessThan(2 * jpeg.length);
});

it('announces the walk over a file of countless chunks', () => {
  const png = bytesOf(fileNamed('PNG 4'));
  const chunks = Array(1000).fill(Buffer.from('\0\0\0\0noNe\0\0\0\0'));
  const spend = jest.fn();
  sizeOf(urlOf(Buffer.concat([png.subarray(0, 33), ...chunks, png.subarray(33)])), { ...BUDGET, spend });
  expect(spend.mock.calls.reduce((sum, [steps]) => sum + steps, 0)).toBeGreaterThan(1000);
});

it('gives a size or a refusal for any damage', async () => {
  const files = fc.constantFrom(...RECORDED.files.map(({ url }) => url));
  const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x21, 0x7f, 0xc0, 0xe1, 0xff)), { maxLength: 4 });
  const damage = fc.property(files, changes, fc.nat(40), (url, changed, cut) => {
    const bytes = bytesOf(url);
    for (const [at, byte] of changed) bytes[at % Math.min(bytes.length, 120)] = byte;
    try {
      const { width, height } = sizeOf(urlOf(bytes.subarray(0, cut % 2 ? -cut : undefined)));
      return width * height >= 1 && Number.isInteger(width + height);
    } catch (error) {
      return error instanceof BadPicture || error instanceof TokenizeError;
    }
  });
  await fc.assert(damage, { seed: 1, numRuns: 3000 });
});
