import express from 'express';
import { contextGuard, loadModel, type Model, modelResolver, tokenizeRouter } from 'tokenize-router';

const resolver = modelResolver({ demo: { source: './model', maxModelLen: 8192 } });
const router = tokenizeRouter({
  resolver: (name, { req }) => (req.get('x-tenant') ? resolver(name) : undefined),
  playground: true,
});
express().use('/llm', router, contextGuard({ resolver }));

export const model: Promise<Model> = loadModel('./model');
// @ts-expect-error: the options are typed
tokenizeRouter({ resolver, playground: 'yes' });
