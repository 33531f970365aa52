import express from 'express';
import { sendPage } from '../../http/playground';
import { tokenizeRouter } from '../../http/router';
import type { Model } from '../../models/model';
import { requireApiKey } from './api-key';
import type { ServeFlags } from './flags';
import { METRICS_TYPE, type Metrics } from './metrics';
import { serverDocument } from './openapi';
import { refuse } from './refusal';

function listOf(models: Record<string, Model>) {
  const created = Math.floor(Date.now() / 1000);
  const data = Object.entries(models).map(([id, { maxModelLen }]) => ({
    id,
    object: 'model',
    created,
    owned_by: 'tokenize-router',
    max_model_len: maxModelLen,
  }));
  return { object: 'list', data };
}

export function createApp(models: Record<string, Model>, flags: ServeFlags, metrics: Metrics) {
  const { apiKey, playground, defaultModel, trustRequestChatTemplate, limit, workers } = flags;
  const modelList = listOf(models);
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
      models,
      defaultModel,
      trustRequestChatTemplate,
      limits: limit,
      workers,
      playground,
      render: true,
      fallthrough: false,
      onRequest: metrics.record,
    }),
  );
  app.get('/v1/models', (_req, res) => res.json(modelList));
  app.get('/metrics', (_req, res, next) => {
    metrics.read().then((text) => res.setHeader('Content-Type', METRICS_TYPE).end(text), next);
  });
  app.use((req, res) =>
    refuse(res, 'not_found', `No route answers ${req.method} at this path. GET /openapi.json lists the routes.`),
  );
  return app;
}
