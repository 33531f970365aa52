import type { Budget } from '../budget';
import { modelUnavailable, TokenizeError } from '../errors';
import { isRecord } from '../options';
import { invalidField, uncountable } from '../refusals';
import type { Tokenizer } from '../tokenizer';
import { requiredIds } from '../tokenizer/required-ids';
import { BadPicture } from './bad-picture';
import { FAMILIES, type FamilyName } from './families';
import type { Placeholders, Sources } from './family';
import { Settings, type Values } from './settings';
import { measure, type Picture } from './size';
import type { Expansion } from './splice';

/** What a model's files say of pictures. */
export interface PictureConfig {
  family: FamilyName;
  model: Values;
  processor: Values;
  image: Values;
  /** The server's `mm_processor_kwargs`. */
  kwargs: Values;
  /** Why the files do not tell. That must not keep the model from counting text. */
  fault?: string;
}

/** Kwargs that change the ids in any family, and that none follows. */
const UNFOLLOWED = /_token$|^(input_data_format|image_processor|subfolder)$/;

const LAYOUT_STEPS = 2000;

/** vLLM refuses more in one chat, unless it is told otherwise. */
export const MAX_PICTURES = 999;

/** Gives pictures the ids that one model's processor gives them. */
export class PictureProcessor {
  private readonly idOf: Sources['idOf'];

  /** Undefined for a model that takes no pictures. */
  static open(config: PictureConfig, tokens: Sources['tokens'], tokenizer: Tokenizer) {
    const { modelIn = () => config.model } = FAMILIES[config.family];
    const model = modelIn(tokenizer);
    return model && new PictureProcessor({ ...config, model }, tokens, tokenizer);
  }

  private constructor(
    private readonly config: PictureConfig,
    private readonly tokens: Sources['tokens'],
    private readonly tokenizer: Tokenizer,
  ) {
    this.idOf = requiredIds(tokenizer, (piece) =>
      modelUnavailable(`The model's tokenizer lacks ${JSON.stringify(piece)}, which its pictures need.`),
    );
  }

  /** `requested` is a request's `mm_processor_kwargs`. */
  placeholders(requested: Values = {}): Placeholders {
    const { config, tokens, idOf } = this;
    if (config.fault) throw modelUnavailable(config.fault);
    const family = FAMILIES[config.family];
    const layers = [requested, config.kwargs].flatMap((kwargs) => [kwargs.images_kwargs, kwargs]).filter(isRecord);
    const unfollowed = layers
      .flatMap(Object.keys)
      .find((key) => UNFOLLOWED.test(key) || family.unfollowed?.includes(key));
    if (unfollowed) throw uncountable(['mm_processor_kwargs', unfollowed], 'changes the tokens of pictures');
    const [model, processor] = [config.model, config.processor].map((file) => new Settings(file));
    const [image, kwargs] = [config.image, {}].map((file) => new Settings(file, layers));
    return family.open({ model, processor, image, kwargs, tokens, idOf });
  }

  /** `used` is how many ids the chat's earlier pictures took. */
  async encode(picture: Picture, placeholders: Placeholders, used: number, budget: Budget): Promise<Expansion> {
    budget.spend(LAYOUT_STEPS);
    const { short: given, repeat } = layOut(picture, placeholders, budget);
    const short = typeof given === 'string' ? await this.encodeText(given, budget) : Uint32Array.from(given);
    const { marker, fill = marker } = placeholders;
    const times = (id: number) => (id === fill ? repeat : 1);
    const length = short.reduce((sum, id) => sum + times(id), 0);
    const { pictureTokens } = budget.limits;
    if (used + length > pictureTokens) {
      const message = `The pictures make more than ${pictureTokens} tokens (limits.pictureTokens). Send fewer or smaller ones.`;
      throw new TokenizeError('request_too_large', message, 'messages');
    }
    budget.spend(5 * short.length + (length >> 3));
    const ids = new Uint32Array(length);
    let end = 0;
    for (const id of short) {
      ids.fill(id, end, end + times(id));
      end += times(id);
    }
    return { ids, fill };
  }

  private async encodeText(text: string, budget: Budget) {
    return (await this.tokenizer.encode([{ text, parsesSpecial: true }], { addSpecialTokens: false }, budget)).ids;
  }
}

function layOut(picture: Picture, placeholders: Placeholders, budget: Budget) {
  try {
    return placeholders.layOut(measure(picture, budget));
  } catch (error) {
    throw error instanceof BadPicture ? invalidField(picture.path, `holds a picture that ${error.message}.`) : error;
  }
}
