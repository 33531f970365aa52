import { loadFrom } from '../models/load';
import { Model } from '../models/model';
import type { LoadSettings, ModelSettings } from '../models/settings';
import { isHubId } from '../models/source/hub-names';
import type { SourceEntry } from './options';

/** Where one served model's files are. */
export interface Files {
  source: string | undefined;
  /** Undefined for a model that was given loaded, and so cannot be changed. */
  settings: ModelSettings | undefined;
  load(changes: ModelSettings): Promise<Model>;
}

/** Finds the files of one server's models. Names with the same files, which are listed together, share one load. */
export class Library {
  private readonly loading = new Map<string, Promise<Model>>();

  constructor(private readonly shared: Pick<LoadSettings, 'signal' | 'workers'>) {}

  find(entry: SourceEntry | Model | undefined, root: string | undefined): Files | undefined {
    if (entry instanceof Model) return { source: undefined, settings: undefined, load: async () => entry };
    const { source: given, ...settings } = entry ?? {};
    const source = given ?? (root && isHubId(root) ? root : undefined);
    if (!source) return undefined;
    // A server must not choose what is read from this machine.
    const hubOnly = !given;
    const load = (changes: ModelSettings) => {
      const key = JSON.stringify([given, source, settings, changes]);
      const loading =
        this.loading.get(key) ??
        loadFrom(source, { ...this.shared, ...settings, ...changes }, hubOnly).finally(() => this.loading.delete(key));
      this.loading.set(key, loading);
      return loading;
    };
    return { source, settings, load };
  }
}
