import { createHash } from 'node:crypto';
import express5 from 'express';
import express4 from 'express4';
import request from 'supertest';
import { tokenizeRouter } from '../../lib';
import { segmentsOf } from '../../lib/http/playground/page/segments';

const PATHS = ['/playground', '/playground/', '/playground/models', '/openapi.json'];
const resolver = () => undefined;

describe.each([
  ['Express 5', express5],
  ['Express 4', express4],
])('on %s', (_, express) => {
  const host = (options) => request(express().use('/llm', tokenizeRouter(options), (_req, res) => res.end('host')));

  test.each(PATHS)("%s is the host's until the playground is turned on, and then only for GET", async (path) => {
    expect((await host({ resolver }).get(`/llm${path}`)).text).toBe('host');
    expect((await host({ resolver, playground: true }).post(`/llm${path}`)).text).toBe('host');
    expect((await host({ resolver, playground: true }).get(`/llm${path}`).expect(200)).text).not.toBe('host');
  });

  test('the policy allows the one script and the one style sheet by hash', async () => {
    const { text, headers } = await host({ resolver, playground: true }).get('/llm/playground');
    const directives = headers['content-security-policy'].split('; ');
    expect(directives).toContain("default-src 'none'");
    for (const tag of ['script', 'style']) {
      const content = text.split(new RegExp(`</?${tag}>`))[1];
      expect(directives).toContain(`${tag}-src 'sha256-${createHash('sha256').update(content).digest('base64')}'`);
    }
  });

  test('the model list holds names only, and none for a resolver without them', async () => {
    const models = { a: 'examples/demo', b: { source: 'examples/demo', aliases: ['c'] } };
    const listed = await host({ models, defaultModel: 'b', workers: 0, playground: true }).get(
      '/llm/playground/models',
    );
    expect(listed.body).toEqual({ names: ['a', 'b', 'c'], defaultModel: 'b' });
    expect((await host({ resolver, playground: true }).get('/llm/playground/models')).body).toEqual({});
  });
});

test.each([
  ['a split character', 'a🦜b', '0-1 1-2 1-2 1-2 2-3', ['a×1', '🦜×3', 'b×1']],
  ['a token across two characters', '語言', '0-1 0-2 1-2', ['語言×3']],
  ['added tokens', 'ab', '0-0 0-2 0-0', ['×1', 'ab×1', '×1']],
  ['trimmed spaces', 'a  b', '0-1 2-2 3-4', ['a×1', ' ×1', ' b×1']],
])('segments show %s', (_, prompt, ranges, expected) => {
  const offsets = ranges.split(/[ -]/).map(Number);
  const segments = segmentsOf({ prompt, offsets, pictures: [] }, { start: 0, end: offsets.length / 2 });
  expect([...segments].map(({ text, size }) => `${text}×${size}`)).toEqual(expected);
});
