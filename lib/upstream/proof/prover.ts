import { isDeepStrictEqual } from 'node:util';
import type { Backend, LocalBackend } from '../../models/backend';
import { BACKEND, type Model } from '../../models/model';
import { ServerDown } from '../connection';
import type { Files } from '../files';
import { doubtAll } from '../kinds';
import type { ServerKind } from '../servers/server';
import { judge } from './judge';
import { type Probe, probesFor } from './probes';
import { search, type Trial } from './search';
import { type Testimony, Witness } from './witness';

/** How long the server's answers to the heavy probes are kept, unless it seems to have restarted. */
const HEAVY_EVERY_MS = 3_600_000;

const NO_FILES = 'The server names no Hub id for it. To answer here, give its files in "sources".';

interface Parties {
  /** The operator's own. */
  probes: Probe['body'][];
  files: Files | undefined;
  server: Backend;
  describe(): Promise<Record<string, unknown> | undefined>;
  kind: ServerKind;
  workers: number;
}

/** Keeps what is known of how one model's files compare with its server. */
export class Prover {
  trial?: Trial;
  serverInfo?: Record<string, unknown>;
  provenAt?: Date;
  private excuse = 'It has not been proven yet.';
  private heavy = { answers: new Map<string, Testimony>(), since: performance.now() };

  constructor(private readonly parties: Parties) {}

  get doubts() {
    return this.trial?.doubts ?? doubtAll(this.parties.files ? this.excuse : NO_FILES);
  }

  forget() {
    this.heavy = { answers: new Map(), since: performance.now() };
  }

  /** Never rejects, and calls `onChange` as soon as a verdict is to be acted on. */
  async prove(onChange: () => void) {
    try {
      await this.compare(onChange);
    } catch (error) {
      if (this.trial) return;
      const isDown = error instanceof ServerDown;
      this.excuse = isDown
        ? `It could not be proven: ${error.reason}.`
        : `Its files failed to load. ${(error as Error).message}`;
      onChange();
    }
  }

  private async compare(onChange: () => void) {
    const { probes, files, server, describe, kind, workers } = this.parties;
    const info = await describe();
    const hasNewInfo = !isDeepStrictEqual(info, this.serverInfo);
    this.serverInfo = info;
    if (hasNewInfo) onChange();
    if (!files) return;

    if (performance.now() - this.heavy.since > HEAVY_EVERY_MS) this.forget();
    const theirs = new Witness(server, workers, this.heavy.answers);
    async function judgeOf(model: Model) {
      const ours = new Witness(model[BACKEND], workers);
      const addsTokens = (await model.encode('')).length > 0;
      const { format } = (model[BACKEND] as LocalBackend).data.chat;
      const isAlike = kind.convertsAsWeDo({ addsTokens, format });
      const verdict = await judge(probesFor(model.tokenizerInfo, probes), ours, theirs, isAlike);
      if (!verdict.doubts.responses) Object.assign(verdict.exceptions, kind.exceptions);
      return verdict;
    }
    const template = typeof info?.chat_template === 'string' ? info.chat_template : undefined;

    const last = this.trial;
    if (last) {
      const verdict = await judgeOf(last.model);
      this.provenAt = new Date();
      if (last.template === template && isDeepStrictEqual({ ...last, ...verdict }, last)) return;
      // The search takes seconds, in which no wrong id may be given.
      this.trial = { ...last, ...verdict };
      onChange();
    }
    this.trial = await search(files, template, judgeOf);
    this.provenAt = new Date();
    onChange();
  }
}
