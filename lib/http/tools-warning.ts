import { type Logger, log } from '../logger';
import type { Model } from '../models/model';

const checked = new WeakSet<Model>();

/** The check takes two renders, so only a model's first chat with tools has it. */
export const needsToolsCheck = (model: Model) => !checked.has(model);

/** `result` is any job's. */
export function noteToolsCheck(result: unknown, model: Model, name: string, logger: Logger) {
  const leftOut = (result as { toolsLeftOut?: boolean } | undefined)?.toolsLeftOut;
  if (leftOut === undefined || checked.has(model)) return;
  checked.add(model);
  if (!leftOut) return;
  const effect = 'so they count for no tokens, and the model does not see them';
  log(logger, 'warn', `The chat template of model ${name} leaves a request's tools out, ${effect}.`);
}
