import express from 'express';
import { sendPage } from '../../http/playground';
import { tokenizeRouter } from '../../http/router';
import type { ModelResolver } from '../../models/resolver';
import type { UpstreamResolver } from '../../upstream/resolver';
import { requireApiKey } from './api-key';
import type { ServeFlags } from './flags';
import { METRICS_TYPE, type Metrics } from './metrics';
import { serverDocument } from './openapi';
import { refuse } from './refusal';

/** A fixed set of models, or an upstream's. */
export type Served = ModelResolver | UpstreamResolver;

const created = Math.floor(Date.now() / 1000);

async function listOf(resolver: Served) {
  const cardOf = async (id: string) => {
    const model = await resolver(id);
    return { id, object: 'model', created, owned_by: 'tokenize-router', max_model_len: model?.maxModelLen ?? null };
  };
  return { object: 'list', data: await Promise.all(resolver.names.map(cardOf)) };
}

export function createApp(resolver: Served, flags: ServeFlags, metrics: Metrics) {
  const { apiKey, playground, defaultModel, trustRequestChatTemplate, limit, workers, reuse } = flags;
  const app = express().disable('x-powered-by').disable('etag');

  app.get('/health', (_req, res) => res.end());
  if (playground) {
    // A browser cannot send the key when it opens a page. This one holds no data, and asks for the key.
    app.get('/', (_req, res) => res.redirect('playground'));
    app.get('/playground', (_req, res) => sendPage(res));
  }
  if (apiKey) app.use(requireApiKey(apiKey));

  app.get('/openapi.json', (_req, res) => res.json(serverDocument()));
  app.use(
    tokenizeRouter({
      resolver,
      defaultModel,
      trustRequestChatTemplate,
      limits: limit,
      workers,
      reuse,
      playground,
      render: true,
      fallthrough: false,
      onRequest: metrics.record,
    }),
  );
  app.get('/v1/models', (_req, res, next) => {
    listOf(resolver).then((list) => res.json(list), next);
  });
  app.get('/metrics', (_req, res, next) => {
    metrics.read().then((text) => res.setHeader('Content-Type', METRICS_TYPE).end(text), next);
  });
  app.use((req, res) =>
    refuse(res, 'not_found', `No route answers ${req.method} at this path. GET /openapi.json lists the routes.`),
  );
  return app;
}
