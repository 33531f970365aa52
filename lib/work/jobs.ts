import { invalidRequest } from '../errors';
import type { Limits } from '../limits';
import { isRecord } from '../options';
import { type Api, type EncodeTask, type Input, readRequest } from '../protocol';
import { type JsonBody, parseBody } from './json-body';
import { type Encoded, writeDetokenizeReply, writeTokenizeReply } from './replies';
import { type ModelData, type Policy, runtimeOf } from './runtime';

export interface RequestJob {
  model: ModelData;
  api: Api;
  body: JsonBody;
  policy: Policy;
}

export interface MethodJob {
  model: ModelData;
  limits: Limits;
}

const taskOf = ({ api, body, policy: { limits } }: RequestJob) =>
  readRequest(api, parseBody(body, limits.jsonDepth), limits);

async function encodeInput(
  input: Input,
  task: EncodeTask,
  { model, policy }: RequestJob,
  inline: boolean,
): Promise<Encoded> {
  if (Array.isArray(input)) return { prompt: '', ids: new Uint32Array(input) };
  const runtime = runtimeOf(model);
  const prompt = typeof input === 'string' ? input : runtime.render(input, policy, inline);
  const { addSpecialTokens, returnOffsets } = task;
  const ids = await runtime.encode(prompt, addSpecialTokens, policy.limits);
  if (!returnOffsets) return { prompt, ids };
  return { prompt, ids, offsets: await runtime.offsets(prompt, ids, addSpecialTokens, policy.limits, inline) };
}

async function encodeAll(task: EncodeTask, request: RequestJob, inline: boolean) {
  const items: Encoded[] = [];
  for (const input of task.inputs) items.push(await encodeInput(input, task, request, inline));
  return items;
}

const totalTokens = (items: Encoded[]) => items.reduce((sum, { ids }) => sum + ids.length, 0);

/** All that can run on either the host's thread or a worker. Inputs and results survive a structured clone. */
export const jobs = {
  modelName({ body, limits }: { body: JsonBody; limits: Limits }) {
    const { value } = parseBody(body, limits.jsonDepth);
    if (!isRecord(value)) throw invalidRequest('The request body must be a JSON object.');
    const name = value.model ?? '';
    if (typeof name !== 'string') throw invalidRequest('model must be a string.', 'model');
    return name || undefined;
  },

  /** The reply to /tokenize or /detokenize. */
  async answer(request: RequestJob, inline: boolean) {
    const task = taskOf(request);
    const runtime = runtimeOf(request.model);
    if (task.kind === 'decode') {
      const text = await runtime.decode(task.tokens, task.skipSpecialTokens, request.policy.limits, inline);
      return { tokens: task.tokens.length, bulk: writeDetokenizeReply(text) };
    }
    const items = await encodeAll(task, request, inline);
    const bulk = writeTokenizeReply(task, items, request.model.maxModelLen, runtime.tokenizer);
    return { tokens: totalTokens(items), bulk };
  },

  async count(request: RequestJob, inline: boolean) {
    const task = taskOf(request) as EncodeTask;
    const items = await encodeAll(task, request, inline);
    return {
      promptTokens: totalTokens(items),
      longestPrompt: items.reduce((longest, { ids }) => Math.max(longest, ids.length), 0),
      completionTokens: task.completionTokens,
    };
  },

  async chat(request: RequestJob, inline: boolean) {
    const [{ prompt, ids }] = await encodeAll(taskOf(request) as EncodeTask, request, inline);
    return { prompt, bulk: ids };
  },

  async encode({ model, limits, text, addSpecialTokens }: MethodJob & { text: string; addSpecialTokens: boolean }) {
    if (!text.isWellFormed()) throw invalidRequest('The text holds a lone surrogate, which is not a character.');
    return { bulk: await runtimeOf(model).encode(text, addSpecialTokens, limits) };
  },

  async decode(call: MethodJob & { ids: ArrayLike<number>; skipSpecialTokens: boolean }, inline: boolean) {
    return (await runtimeOf(call.model).decode(call.ids, call.skipSpecialTokens, call.limits, inline)).toString();
  },
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export const runJob = <Name extends JobName>(name: Name, input: JobInput<Name>, inline: boolean) =>
  (jobs[name] as (input: JobInput<Name>, inline: boolean) => JobResult<Name> | Promise<JobResult<Name>>)(input, inline);
