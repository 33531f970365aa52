import { methodBody } from '../../api/method-body';
import { TokenizeError } from '../../errors';
import { DEFAULT_LIMITS } from '../../limits';
import type { Backend } from '../../models/backend';
import { ServerDown } from '../connection';
import type { Probe } from './probes';

/** What one side makes of a probe. Some routes give a count without ids. */
export type Testimony = { count: number; ids?: Uint32Array } | TokenizeError;

const policy = { limits: DEFAULT_LIMITS, trustRequestChatTemplate: false };

/** A refusal is an answer too, but a server that is down has given none. */
function asRefusal(error: unknown) {
  if (error instanceof TokenizeError && !(error instanceof ServerDown)) return error;
  throw error;
}

/** One side of a proof: the model's files, or its server. Each probe is put to it once. */
export class Witness {
  private readonly heard = new Map<string, Testimony>();

  constructor(
    private readonly backend: Backend,
    private readonly workers: number,
    /** For the heavy probes, if their answers outlast this witness. */
    private readonly heardBefore?: Map<string, Testimony>,
  ) {}

  async encode(probe: Probe) {
    const heard = (probe.isHeavy && this.heardBefore) || this.heard;
    const key = JSON.stringify([probe.api, probe.body]);
    const testimony = heard.get(key) ?? (await this.count(probe).catch(asRefusal));
    // The server's own fault may pass.
    if (!(testimony instanceof TokenizeError && testimony.status >= 500)) heard.set(key, testimony);
    return testimony;
  }

  decode(ids: Uint32Array) {
    const job = { name: 'decode', input: { ids, skipSpecialTokens: false }, policy } as const;
    return this.backend.run(job, { workers: this.workers, size: ids.length }).catch(asRefusal);
  }

  private async count({ api, body: value }: Probe): Promise<Testimony> {
    const body = methodBody(value);
    const job = { name: 'count', input: { api, body, keepTokens: true }, policy } as const;
    const { promptTokens, tokens } = await this.backend.run(job, { workers: this.workers, size: body.bytes.length });
    return { count: promptTokens, ids: tokens?.[0] };
  }
}
