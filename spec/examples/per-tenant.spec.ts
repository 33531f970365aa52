import express from 'express';
import supertest from 'supertest';
import { tokenizeRouter } from 'tokenize-router';
import { perTenantResolver } from '../../examples/per-tenant';
import { DEMO, definitionIn } from '../support/models';

it('gives each tenant its own model, loaded once', async () => {
  const lengths = { red: 100, blue: 200 };
  const findFiles = jest.fn(
    async (tenant) =>
      lengths[tenant] && {
        'tokenizer.json': definitionIn(DEMO),
        'config.json': { max_position_embeddings: lengths[tenant] },
      },
  );
  const authenticate = (req, res, next) => {
    res.locals.tenant = req.get('tenant');
    next();
  };
  const app = express().use(authenticate, tokenizeRouter({ resolver: perTenantResolver(findFiles) }));
  const ask = (tenant) => supertest(app).post('/tokenize').set({ tenant }).send({ prompt: '' });

  const replies = await Promise.all(['red', 'red', 'blue', 'green'].map(ask));
  expect(replies.map(({ status, body }) => body.max_model_len ?? status)).toEqual([100, 100, 200, 404]);
  expect(findFiles).toHaveBeenCalledTimes(3);
});
