import { type JsonBody, readRequest } from '../api';
import type { Count } from '../api/count';
import { spanOf } from '../api/json-body';
import { refuseAnthropicBody } from '../api/method-body';
import type { BodyInput, JobContext, ModelContext } from './context';
import { measure, requireExact } from './measure';
import { leavesToolsOut } from './tools-left-out';

export interface CountInput extends BodyInput {
  keepTokens?: boolean;
  /** Whether a lower bound is better than an error. */
  partial?: boolean;
  /** Whether the caller chose the API, and so may have chosen wrongly. */
  checkApi?: boolean;
}

export async function count(input: CountInput, context: ModelContext): Promise<Count> {
  if (input.checkApi) refuseAnthropicBody(input, context.budget);
  const request = readRequest(input.api, input.body, context.policy, context.budget);
  const result = await measure(request, context, input.keepTokens);
  if (input.checkTools) result.toolsLeftOut = leavesToolsOut(request.prompts, context);
  return input.partial ? result : requireExact(result);
}

/** Where a top-level member's value is. It needs no model. */
export const memberSpan = ({ body, name }: { body: JsonBody; name: string }, { budget }: JobContext) =>
  spanOf(body, name, budget);
