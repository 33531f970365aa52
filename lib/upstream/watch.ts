import { log } from '../logger';
import { Connection, ServerDown } from './connection';
import { Library } from './files';
import { BACKGROUND, getterOf, listModels, namesOf } from './list';
import type { Address, Settings } from './options';
import { type Host, ServedModel } from './served-model';
import type { Listing, ServerKind } from './servers/server';
import { oneLine, type ServerStatus } from './status';

/** However many unknown names clients send, the list is read no more often for them. */
const LEAST_PAUSE_MS = 1000;

/** Follows the models of one server. */
export class Watch {
  /** By every name, aliases included. */
  byName = new Map<string, ServedModel>();
  models: ServedModel[] = [];
  /** Why the last look failed. */
  failure?: ServerDown;
  private kind?: ServerKind;
  private looking?: Promise<void>;
  private lookedAt = -Infinity;
  private readonly host: Host;
  private readonly library: Library;
  private readonly timers: NodeJS.Timeout[];

  constructor(
    readonly address: Address,
    settings: Settings,
    id: string,
    closing: AbortSignal,
  ) {
    const background = new Connection(address, { ...settings, ...BACKGROUND });
    const get = getterOf(background, [id]);
    this.host = { settings, id, closing, requests: new Connection(address, settings), background, get };
    this.library = new Library({ signal: closing, workers: settings.workers });
    this.timers = [
      setInterval(() => this.look(), settings.listEveryMs).unref(),
      setInterval(() => this.failure || this.proveAll(false), settings.proveEveryMs).unref(),
    ];
  }

  get isUp() {
    return this.kind !== undefined && !this.failure;
  }

  /** Reads the list of models. Never rejects. */
  look() {
    this.looking ??= this.read()
      .catch((error) => this.noteFailure(error instanceof ServerDown ? error : new ServerDown(String(error))))
      .finally(() => {
        this.looking = undefined;
        this.lookedAt = performance.now();
      });
    return this.looking;
  }

  /** For a name that is not known, and may be new. */
  lookUnlessRecent() {
    return performance.now() - this.lookedAt < LEAST_PAUSE_MS ? undefined : this.look();
  }

  status(): ServerStatus {
    const models = this.models.map((model) => model.status());
    return { url: this.address.url, server: this.kind?.name, error: this.failure?.reason, models };
  }

  async close() {
    for (const timer of this.timers) clearInterval(timer);
    await Promise.all([this.host.requests.close(), this.host.background.close()]);
    await this.looking;
    this.models = [];
    this.byName.clear();
  }

  private async read() {
    const { kind, listings } = await listModels(this.host.background, [this.host.id]);
    if (this.failure) {
      this.tell('warn', 'answers again.');
      this.proveAll(true);
    }
    if (!this.kind) this.checkSources(listings);
    this.models = listings.map((listing) => this.follow(listing, kind, listings));
    this.byName = new Map(this.models.flatMap((model) => namesOf(model.listing).map((name) => [name, model])));
    this.kind = kind;
    this.failure = undefined;
  }

  /** Another root or length means a restart, after which nothing is proven. */
  private follow(listing: Listing, kind: ServerKind, all: Listing[]) {
    const { name, root, maxModelLen } = listing;
    const known = this.byName.get(name);
    const last = known?.listing;
    if (known && kind === this.kind && last?.name === name && last.root === root && last.maxModelLen === maxModelLen)
      return Object.assign(known, { listing });
    // Files that are given for one of a model's served names are those of the others too.
    const kin = [listing, ...all.filter((other) => root && other.root === root)].flatMap(namesOf);
    const entry = kin.map((other) => this.address.sources.get(other)).find(Boolean);
    return new ServedModel(listing, kind, this.library.find(entry, root), this.host);
  }

  private proveAll(mayHaveRestarted: boolean) {
    for (const model of this.models) void model.prove(mayHaveRestarted);
  }

  private checkSources(listings: Listing[]) {
    const names = listings.flatMap(namesOf);
    const unknown = [...this.address.sources.keys()].filter((name) => !names.includes(name));
    if (names.length === 0) this.tell('warn', 'lists no model.');
    else if (unknown.length > 0)
      this.tell('warn', `does not list ${JSON.stringify(unknown)} of "sources". It lists ${JSON.stringify(names)}.`);
  }

  private noteFailure(failure: ServerDown) {
    if (!this.failure) this.tell('error', `cannot be read: ${failure.reason}. Only what was proven is answered.`);
    this.failure = failure;
  }

  private tell(level: 'warn' | 'error', news: string) {
    const { closing, settings } = this.host;
    if (!closing.aborted) log(settings.logger, level, oneLine(`The server at ${this.address.url} ${news}`));
  }
}
