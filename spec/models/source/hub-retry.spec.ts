import { useStandInHub } from '../../support/stand-in-hub';
import { answer, cutOff, expectUnavailable, ID, MODEL, readTexts, skipPauses } from './support';

const hub = useStandInHub();
const pauses = skipPauses();
const TEMPLATE = /chat_template\.jinja/;

beforeEach(() => hub.publish(ID, MODEL));

describe.each([/revision/, /tree/, TEMPLATE])('a request to %s', (route) => {
  test.each([429, 500, 502, 503, 504])('is tried again after a %i, with growing pauses', async (status) => {
    hub.failNext(route, 5, answer(status));
    expect(await readTexts()).toEqual(MODEL);
    expect(pauses()).toEqual([250, 500, 1000, 2000, 4000]);
  });

  test('is given up after six tries', async () => {
    hub.failNext(route, 6, answer(503));
    await expectUnavailable(readTexts(), /download failed/);
  });
});

test.each([{ 'retry-after': '7' }, { ratelimit: '"api";r=0;t=7' }])('waits as long as %j asks', async (headers) => {
  hub.failNext(/revision/, 1, answer(429, '', headers));
  await readTexts();
  expect(pauses()).toEqual([7000]);
});

test('does not wait for an hour', async () => {
  hub.failNext(/revision/, 1, answer(429, '', { 'retry-after': '3600' }));
  await expectUnavailable(readTexts(), /download failed/);
  expect(pauses()).toEqual([]);
});

test('does not wait for a busy Hub when the model is cached', async () => {
  await readTexts();
  hub.fail(/./, answer(429));
  expect(await readTexts()).toEqual(MODEL);
  expect(pauses()).toEqual([]);
});

test('starts a cut download again where the server takes no ranges', async () => {
  hub.failNext(TEMPLATE, 2, cutOff);
  expect(await readTexts()).toEqual(MODEL);
});

test('fetches only the rest of a cut download', async () => {
  const ranges = [];
  hub.failNext(TEMPLATE, 1, answer(200, '{{'));
  hub.fail(TEMPLATE, (req, res) => {
    ranges.push(req.headers.range);
    res.writeHead(206).end(MODEL['chat_template.jinja'].slice(2));
  });
  expect(await readTexts()).toEqual(MODEL);
  expect(ranges).toEqual(['bytes=2-']);
});
