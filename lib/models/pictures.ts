import { TokenizeError } from '../errors';
import { assertNotMissing, type ModelFiles } from '../files';
import { FAMILIES, type FamilyName, type PictureConfig } from '../media';
import { valueAt } from '../media/settings';
import { isRecord } from '../options';
import { type Config, readConfig } from './config-file';
import { architectureOf, type TokenizerMode } from './tokenizer-mode';

const [PROCESSOR_FILE, IMAGE_FILE] = ['processor_config.json', 'preprocessor_config.json'];

function familyOf(config: Config): FamilyName | undefined {
  const name = /^(.*)ForConditionalGeneration$/.exec(architectureOf(config))?.[1] ?? '';
  if (name === 'Llava' && valueAt(config, 'vision_config.model_type') !== 'pixtral') return undefined;
  return Object.hasOwn(FAMILIES, name) ? (name as FamilyName) : undefined;
}

function readProcessor(files: ModelFiles): Partial<PictureConfig> {
  try {
    assertNotMissing(files, PROCESSOR_FILE, IMAGE_FILE);
    const processor = readConfig(files, PROCESSOR_FILE);
    if (isRecord(processor.image_processor)) return { processor, image: processor.image_processor };
    if (files.contents[IMAGE_FILE]) return { processor, image: readConfig(files, IMAGE_FILE) };
    return { fault: `The model has no ${IMAGE_FILE}, which says how pictures are counted. Add it to its files.` };
  } catch (error) {
    if (error instanceof TokenizeError) return { fault: error.message };
    throw error;
  }
}

/** Null for a model whose pictures cannot be counted, or that takes none. */
export function describePictures(
  files: ModelFiles,
  config: Config,
  mode: TokenizerMode,
  kwargs: Config = {},
): PictureConfig | null {
  const bare = { model: config, processor: {}, image: {}, kwargs: JSON.parse(JSON.stringify(kwargs)) };
  // There the settings are in the tokenizer's file.
  if (mode === 'mistral') return { ...bare, family: mode };
  const family = familyOf(config);
  return family ? { ...bare, family, ...readProcessor(files) } : null;
}
