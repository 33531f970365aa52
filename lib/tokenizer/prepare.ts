import { modelUnavailable, TokenizeError } from '../errors';
import { buildTables } from './bpe/build';
import type { BpeTables } from './bpe/tables';
import { findFormat } from './files';
import { forGeneralEngine, type GeneralData } from './general/prepare';
import { rebuild } from './rebuild';
import { type Habits, habitsOf } from './rebuild/habits';
import type { RebuildPlan } from './rebuild/plan';
import type { TokenizerSource } from './source';
import type { Library, TokenizerSpec } from './spec';
import { ifSupported } from './unsupported';

type EngineData = { engine: 'bpe'; tables: BpeTables; library?: Library } | GeneralData;

/** All that a thread needs to open a tokenizer. Its bulk is shared memory. */
export type TokenizerData = EngineData & { habits?: Habits };

function forEngine(spec: TokenizerSpec): EngineData {
  const tables = ifSupported(() => buildTables(spec));
  return tables ? { engine: 'bpe', tables, library: spec.library } : forGeneralEngine(spec);
}

function asTransformers(written: TokenizerSpec, plan: RebuildPlan): TokenizerData {
  const spec = rebuild(written, plan);
  return { ...forEngine(spec), habits: habitsOf(plan, spec.definition) };
}

export async function prepareTokenizer(source: TokenizerSource): Promise<TokenizerData> {
  const format = findFormat(source, source.mode);
  try {
    const spec = await format.read(source);
    return source.plan && !spec.library ? asTransformers(spec, source.plan) : forEngine(spec);
  } catch (cause) {
    if (cause instanceof TokenizeError) throw cause;
    const reason = (cause as Error).message.slice(0, 200);
    throw modelUnavailable(`${format.name} cannot be used: ${reason}. Download or export the file again.`, cause);
  }
}
