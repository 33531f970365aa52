import type { Model } from '../../models/model';
import type { ModelSettings } from '../../models/settings';
import type { Files } from '../files';
import type { Verdict } from './judge';

/** The model's files with one choice of settings, and how that compares with the server. */
export interface Trial extends Verdict {
  model: Model;
  /** What was changed to explain a difference. */
  adjusted: Pick<ModelSettings, 'rebuildTokenizer' | 'chatTemplate'>;
  /** The server's template at the time, if it tells. */
  template: string | undefined;
}

type Judge = (model: Model) => Promise<Verdict>;

const faults = ({ differences, doubts }: Verdict) => differences.length + Object.keys(doubts).length;

/** Tries the files as they are, then each change that could explain a difference, and keeps the changes that help. */
export async function search(files: Files, template: string | undefined, judge: Judge): Promise<Trial> {
  const own = await files.load({});
  let best: Trial = { model: own, adjusted: {}, template, ...(await judge(own)) };
  const ownTemplate = (own.tokenizerInfo as { chat_template?: string }).chat_template;
  async function attempt(change: Trial['adjusted']) {
    const adjusted = { ...best.adjusted, ...change };
    const model = await files.load(adjusted).catch(() => undefined);
    return model && { model, adjusted, template, ...(await judge(model)) };
  }

  if (!files.settings) return best;
  if (template && template !== ownTemplate) {
    // It is the server's own, so it wins a tie: the two may differ where no probe looks.
    const trial = await attempt({ chatTemplate: template });
    if (trial && faults(trial) <= faults(best)) best = trial;
  }
  if (best.differences.length > 0) {
    const trial = await attempt({ rebuildTokenizer: files.settings.rebuildTokenizer === false });
    if (trial && faults(trial) < faults(best)) best = trial;
  }
  return best;
}
