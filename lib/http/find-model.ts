import { TokenizeError } from '../errors';
import { log } from '../logger';
import { Model, NO_LENGTH } from '../models/model';
import type { Config, ResolverContext } from './options';

const warnedOfNoLimit = new WeakSet<Model>();

/** A client's name for a model, fit for a message or a log. */
export const quote = (name = 'default') => JSON.stringify(name.slice(0, 100));

/** Asks the resolver, and throws unless it has a model. */
export async function findModel({ resolver, logger }: Config, name: string | undefined, context: ResolverContext) {
  const model = await resolver(name, context);
  if (!model) throw modelNotFound(name);
  if (!(model instanceof Model))
    throw new TypeError('A resolver must return a model from loadModel, createModel or fromTransformers.');
  if (model.maxModelLen === null && !warnedOfNoLimit.has(model)) {
    warnedOfNoLimit.add(model);
    const advice = model[NO_LENGTH]?.message ?? 'Set its maxModelLen option.';
    log(logger, 'warn', `The context length of model ${quote(name)} is unknown. ${advice}`);
  }
  return model;
}

function modelNotFound(name: string | undefined) {
  const message =
    name === undefined
      ? 'The request names no model, and there is no default. Set "model".'
      : `The model ${quote(name)} does not exist here. Set "model" to a served name.`;
  return new TokenizeError('model_not_found', message, 'model');
}
