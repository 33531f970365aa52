// The jobs that come before the model is known.
import { type JsonBody, parseBody, readModelName } from '../api/json-body';
import type { JobContext } from './context';

export const modelName = (body: JsonBody, { budget }: JobContext) => readModelName(body, budget);

export const checkJson = (body: JsonBody, { budget }: JobContext) => void parseBody(body, budget);
