import { Agent } from 'node:http';
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import express from 'express';
import { loadModel, tokenizeRouter } from '../../lib';
import { DEMO, demoOracle } from '../support/models';
import { postBytes, useServers } from '../support/servers';

const listen = useServers();
const BODY = JSON.stringify({ prompt: 'café [{"\\' }, null, 2);
const BYTES = Buffer.from(BODY);
const LIMIT = 500_000;
const ofSize = (size) => '{"prompt":""}'.padEnd(size);
const charset = (name) => ({ 'content-type': `application/json; charset=${name}` });
let url;

beforeAll(async () => {
  const router = tokenizeRouter({
    models: { demo: await loadModel(DEMO) },
    limits: { bodyBytes: LIMIT, jsonDepth: 10 },
  });
  url = `${await listen(express().use(router))}/tokenize`;
});

it.each([
  ['a byte-order mark', `\ufeff${BODY}`],
  ['CRLF', BODY.replaceAll('\n', '\r\n')],
  ['chunks that split a character', [...BYTES].map((byte) => Buffer.of(byte))],
  ['gzip', gzipSync(BODY), { 'content-encoding': 'GZIP' }],
  ['deflate', deflateSync(BODY), { 'content-encoding': 'deflate' }],
  ['brotli', brotliCompressSync(BODY), { 'content-encoding': 'br' }],
  ['a charset', BODY, charset('"UTF-8"')],
  ['a wrong charset, which vLLM ignores', BODY, charset('ISO-8859-1')],
  ['an unknown charset', BODY, charset('none')],
  ['gzip of a large body', gzipSync(BODY.padEnd(LIMIT - 1)), { 'content-encoding': 'gzip' }],
  ['zstd', zstdCompressSync(BODY), { 'content-encoding': 'zstd' }],
  ['a JSON suffix', BODY, { 'content-type': 'Application/vnd.api+JSON' }],
])('reads a body with %s', async (...[, body, headers]) => {
  expect((await postBytes(url, body, headers)).body.tokens).toEqual(await demoOracle.encode(JSON.parse(BODY).prompt));
});

it.each([
  ['no body', '', {}, 'json_parse_error'],
  ['no chunks', [], { 'transfer-encoding': 'chunked' }, 'json_parse_error'],
  ['broken UTF-8', Buffer.from(BODY, 'latin1'), {}, 'json_parse_error'],
  ['another type', BODY, { 'content-type': 'text/plain' }, 'json_parse_error'],
  ['damaged zstd', BODY, { 'content-encoding': 'zstd' }, 'json_parse_error'],
  ['an unknown encoding', BODY, { 'content-encoding': 'constructor' }, 'json_parse_error'],
  ['cut-off gzip', gzipSync(BODY).subarray(0, 20), { 'content-encoding': 'gzip' }, 'json_parse_error'],
  ['no object', '[]', {}, 'invalid_request_error'],
  ['deep nesting', `{"prompt":"\\\\","x":${'['.repeat(10)}${']'.repeat(10)}}`, {}, 'invalid_request_error'],
  ['large, malformed JSON', `${ofSize(300_000)}x`, {}, 'json_parse_error'],
  ['a stated size over the limit', ofSize(LIMIT + 1), {}, 'request_too_large'],
  ['chunks over the limit', [ofSize(LIMIT), ' '], {}, 'request_too_large'],
  ['gzip that grows over the limit', gzipSync(ofSize(LIMIT + 1)), { 'content-encoding': 'gzip' }, 'request_too_large'],
])('refuses %s', async (_, body, headers, code) => {
  expect((await postBytes(url, body, headers)).body.error).toMatchObject({ type: 'invalid_request_error', code });
});

it('takes a body at the limits', async () => {
  expect((await postBytes(url, ofSize(LIMIT))).status).toBe(200);
  expect((await postBytes(url, `{"prompt":"${'['.repeat(50)}","x":${'['.repeat(9)}${']'.repeat(9)}}`)).status).toBe(
    200,
  );
});

it('keeps the connection usable after a refusal', async () => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  expect((await postBytes(url, [ofSize(8 * LIMIT)], {}, { agent })).status).toBe(413);
  expect((await postBytes(url, BODY, {}, { agent })).status).toBe(200);
  agent.destroy();
});
