import type { ServerResponse } from 'node:http';
import type { RequestHandler } from 'express';
import type { ModelResolver } from '../../models/resolver';
import { routerDocument } from '../openapi';
import type { Config } from '../options';
import page from './page.generated.json';

function send(res: ServerResponse, type: string, body: string) {
  res.setHeader('Content-Type', `${type}; charset=utf-8`);
  res.setHeader('X-Content-Type-Options', 'nosniff');
  res.setHeader('Cache-Control', 'no-cache');
  res.end(body);
}

export function sendPage(res: ServerResponse) {
  res.setHeader('Content-Security-Policy', page.policy);
  send(res, 'text/html', page.html);
}

const sendJson = (res: ServerResponse, value: object) => send(res, 'application/json', JSON.stringify(value));

/** Both may change while the server runs. */
const modelsOf = ({ resolver, defaultModel }: Config) => ({ names: (resolver as ModelResolver).names, defaultModel });

/** The page, the model names that it offers, and the OpenAPI document. */
export function playgroundRoutes(config: Config, options: { render?: boolean }): RequestHandler {
  const routes = new Map<string, (res: ServerResponse) => void>([
    ['/playground', sendPage],
    ['/playground/', sendPage],
    ['/playground/models', (res) => sendJson(res, modelsOf(config))],
    ['/openapi.json', (res) => sendJson(res, routerDocument(options))],
  ]);
  return ({ method, path }, res, next) => {
    const route = (method === 'GET' || method === 'HEAD') && routes.get(path);
    if (route) route(res);
    else next();
  };
}
