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
  const changes = [
    { rebuildTokenizer: files.settings?.rebuildTokenizer === false },
    ...(template && template !== ownTemplate ? [{ chatTemplate: template }] : []),
  ];
  for (const change of files.settings ? changes : []) {
    // Chats that cannot be counted here do not differ, but the server's template may make them countable.
    if (best.differences.length === 0 && !('chatTemplate' in change && best.doubts.chats)) continue;
    const adjusted = { ...best.adjusted, ...change };
    const model = await files.load(adjusted).catch(() => undefined);
    const trial = model && { model, adjusted, template, ...(await judge(model)) };
    if (trial && faults(trial) < faults(best)) best = trial;
  }
  return best;
}
