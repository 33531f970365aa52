// A small gateway in front of an OpenAI-compatible server.
// Usage: UPSTREAM=http://127.0.0.1:8000 MODEL=Qwen/Qwen3-0.6B API_KEYS=key1,key2 node examples/gateway.js
const { createHash } = require('node:crypto');
const express = require('express');
const { createProxyMiddleware } = require('http-proxy-middleware');
const { RateLimiterMemory } = require('rate-limiter-flexible');
const { contextGuard, modelResolver, tokenizeRouter } = require('tokenize-router');

const COUNTED = ['/v1/chat/completions', '/v1/completions', '/v1/responses', '/v1/messages', '/v1/embeddings'];

const refuse = (res, status, type, code, message) =>
  res.status(status).json({ error: { message, type, param: null, code } });
// Looking up a hash takes no longer for a key that is nearly right.
const hash = (key) => createHash('sha256').update(key).digest('hex');

function authenticate(apiKeys) {
  const known = new Set(apiKeys.map(hash));
  return (req, res, next) => {
    res.locals.client = hash(req.get('x-api-key') ?? req.get('authorization')?.replace(/^Bearer /i, '') ?? '');
    if (!known.has(res.locals.client))
      return refuse(res, 401, 'authentication_error', 'invalid_api_key', 'Unknown API key.');
    delete req.headers.authorization;
    delete req.headers['x-api-key'];
    next();
  };
}

// Charges the prompt alone. `max_tokens` is only a ceiling: agents ask for 32,000 and mostly use a few hundred.
function limitTokens(tokensPerMinute) {
  const limiter = new RateLimiterMemory({ points: tokensPerMinute, duration: 60 });
  return (_req, res, next) => {
    const cost = res.locals.tokenCount.promptTokens;
    limiter.consume(res.locals.client, cost).then(
      () => next(),
      async ({ msBeforeNext }) => {
        await limiter.reward(res.locals.client, cost);
        res.set('Retry-After', String(Math.ceil(msBeforeNext / 1000)));
        refuse(res, 429, 'rate_limit_error', 'rate_limit_exceeded', `Over ${tokensPerMinute} prompt tokens a minute.`);
      },
    );
  };
}

function createGateway({ resolver, upstream, apiKeys, tokensPerMinute = 1_000_000 }) {
  // Nothing escapes the limit: what cannot be counted is refused, and no other POST reaches the upstream.
  const guard = contextGuard({ resolver, overflow: 'clamp', refuseUncountable: true });
  const proxy = createProxyMiddleware({ target: upstream, changeOrigin: true });
  return (
    express()
      // Before the router, whose routes answer both with and without /v1.
      .use(authenticate(apiKeys))
      .use(tokenizeRouter({ resolver, fallthrough: false }))
      .post(COUNTED, guard, limitTokens(tokensPerMinute), proxy)
      .get('/v1/models', proxy)
  );
}

module.exports = { createGateway };

if (require.main === module) {
  const { UPSTREAM, MODEL, API_KEYS, PORT = 3000 } = process.env;
  if (!UPSTREAM || !MODEL || !API_KEYS) throw new Error('Set UPSTREAM, MODEL and API_KEYS.');
  const apiKeys = API_KEYS.split(',').filter(Boolean);
  createGateway({ resolver: modelResolver({ [MODEL]: MODEL }), upstream: UPSTREAM, apiKeys }).listen(PORT, '127.0.0.1');
}
