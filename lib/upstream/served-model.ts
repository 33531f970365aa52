import { randomUUID } from 'node:crypto';
import { DEFAULT_LIMITS } from '../limits';
import { log } from '../logger';
import { LocalBackend } from '../models/backend';
import { BACKEND, Model } from '../models/model';
import { DEFAULT_WORKERS } from '../threads/workers';
import { Asker } from './asker';
import { ProvenBackend } from './backend';
import type { Connection } from './connection';
import type { Files } from './files';
import type { Settings } from './options';
import { Prover } from './proof/prover';
import type { Get, Listing, ServerKind } from './servers/server';
import { type ModelStatus, provenKinds, summarize } from './status';

/** What the models of one server share. */
export interface Host {
  settings: Settings;
  /** This resolver's name in the header that stops loops. */
  id: string;
  /** For clients' requests; and apart from those, so that neither holds up the other, for our own. */
  requests: Connection;
  background: Connection;
  get: Get;
  closing: AbortSignal;
}

/** One model for as long as its server lists it with the same root and length. */
export class ServedModel {
  /** Settles when the first proof has ended, in whatever way. */
  readonly firstProof: Promise<void>;
  /** Whether requests are still to wait for it. */
  isFresh = true;
  private readonly missing = new Set<string>();
  private readonly prover: Prover;
  private backend?: LocalBackend;
  private current: Model;
  private proving?: Promise<void>;
  private lastLine = '';

  constructor(
    public listing: Listing,
    private readonly kind: ServerKind,
    private readonly files: Files | undefined,
    private readonly host: Host,
  ) {
    const server = this.askerOn(host.background, []);
    const describe = () => kind.describe(listing.name, host.get);
    const workers = host.settings.workers ?? DEFAULT_WORKERS;
    this.prover = new Prover({ probes: host.settings.probes, files, server, kind, describe, workers });
    this.current = this.build([]);
    this.firstProof = this.prove(false).then(() => {
      this.isFresh = false;
    });
  }

  /** `via` are the other resolvers that the request has passed. */
  model(via: string[]) {
    return via.length === 0 ? this.current : this.build(via);
  }

  /** Never rejects. With the server down, the last verdict stands. */
  prove(mayHaveRestarted: boolean) {
    if (mayHaveRestarted) this.prover.forget();
    this.missing.clear();
    this.proving ??= this.prover
      .prove(() => this.publish())
      .then(() => this.tell())
      .finally(() => {
        this.proving = undefined;
      });
    return this.proving;
  }

  status(): ModelStatus {
    const { name, aliases } = this.listing;
    const { trial, doubts, provenAt } = this.prover;
    return {
      name,
      aliases: [...aliases],
      maxModelLen: this.current.maxModelLen,
      source: this.files?.source,
      adjusted: Object.keys(trial?.adjusted ?? {}),
      local: provenKinds(doubts),
      asked: { ...doubts },
      exceptions: { ...trial?.exceptions },
      firstDifference: trial?.differences[0],
      provenAt,
    };
  }

  private get maxModelLen() {
    return this.listing.maxModelLen ?? this.prover?.trial?.model.maxModelLen ?? null;
  }

  private publish() {
    const { trial, doubts } = this.prover;
    if (trial) {
      const { data } = trial.model[BACKEND] as LocalBackend;
      const chat = doubts.pictures ? { ...data.chat, pictures: null } : data.chat;
      const unproven = doubts.chats ? { chats: doubts.chats } : trial.exceptions;
      this.backend = new LocalBackend({ ...data, chat, unproven, maxModelLen: this.maxModelLen, id: randomUUID() });
    }
    this.current = this.build([]);
  }

  private askerOn(connection: Connection, via: string[]) {
    const { listing, kind, missing, maxModelLen } = this;
    return new Asker({ server: kind.name, model: listing.name, maxModelLen, missing }, connection, [
      ...via,
      this.host.id,
    ]);
  }

  private build(via: string[]) {
    const { trial, doubts, serverInfo } = this.prover;
    const reasons = Object.values(this.backend?.data.unproven ?? {});
    const backend = new ProvenBackend(this.backend, this.askerOn(this.host.requests, via), doubts, reasons);
    const own: Record<string, unknown> = { tokenizer_class: 'unknown', ...trial?.model.tokenizerInfo };
    // The files' template is not what the server runs.
    if (doubts.chats) own.chat_template = undefined;
    const tokenizerInfo = doubts.chats ? { ...own, ...serverInfo } : own;
    const facts = { engine: trial?.model.engine ?? 'upstream', maxModelLen: this.maxModelLen, tokenizerInfo } as const;
    const limits = { ...DEFAULT_LIMITS, ...this.files?.settings?.limits };
    return new Model(facts, backend, { limits, workers: this.host.settings.workers ?? DEFAULT_WORKERS });
  }

  private tell() {
    const line = summarize(this.status());
    if (line !== this.lastLine && !this.host.closing.aborted) log(this.host.settings.logger, 'warn', line);
    this.lastLine = line;
  }
}
