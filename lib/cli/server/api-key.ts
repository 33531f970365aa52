import { createHash, timingSafeEqual } from 'node:crypto';
import type { RequestHandler } from 'express';
import { refuse } from './refusal';

/** Digests are equally long, so comparing them does not give away a key's length. */
const digest = (key: string) => createHash('sha256').update(key).digest();

/** Takes the key as OpenAI's clients send it, or as Anthropic's do. */
export function requireApiKey(keys: string[]): RequestHandler {
  const digests = keys.map(digest);
  function isKnown(key = '') {
    const sent = digest(key);
    return digests.filter((known) => timingSafeEqual(known, sent)).length > 0;
  }

  return (req, res, next) => {
    const bearer = /^Bearer +(.*)/i.exec(req.get('authorization') ?? '')?.[1];
    if (isKnown(bearer) || isKnown(req.get('x-api-key'))) return next();
    res.setHeader('WWW-Authenticate', 'Bearer');
    refuse(res, 'invalid_api_key', 'The API key is missing or wrong. Send it as "Authorization: Bearer <key>".');
  };
}
