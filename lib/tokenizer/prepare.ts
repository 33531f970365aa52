import { modelUnavailable } from '../errors';
import { buildTables } from './bpe/build';
import type { BpeTables } from './bpe/tables';
import { findFormat } from './files';
import { forGeneralEngine, type GeneralData } from './general/prepare';
import type { TokenizerSource } from './source';
import type { Library } from './spec';
import { ifSupported } from './unsupported';

/** All that a thread needs to open a tokenizer. Its bulk is shared memory. */
export type TokenizerData = { engine: 'bpe'; tables: BpeTables; library?: Library } | GeneralData;

export async function prepareTokenizer(files: TokenizerSource): Promise<TokenizerData> {
  const format = findFormat(files, files.mode);
  try {
    const spec = await format.read(files);
    const tables = ifSupported(() => buildTables(spec));
    if (!tables) return forGeneralEngine(spec);
    return { engine: 'bpe', tables, library: spec.library };
  } catch (cause) {
    const reason = (cause as Error).message.slice(0, 200);
    throw modelUnavailable(`${format.name} cannot be used: ${reason}. Download or export the file again.`, cause);
  }
}
