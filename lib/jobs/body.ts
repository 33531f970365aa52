// The jobs that come before the model is known.
import { type JsonBody, parseBody, readModelName } from '../api/json-body';
import type { JobContext } from './context';

export const modelName = (body: JsonBody) => readModelName(body);

export const checkJson = (body: JsonBody, { policy }: JobContext) => void parseBody(body, policy.limits.jsonDepth);
