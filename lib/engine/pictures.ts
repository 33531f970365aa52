import type { Budget } from '../budget';
import type { ChatConfig, ChatFormat, Conversation, Message, Part, PicturePart } from '../chat';
import { invalidRequest, TokenizeError } from '../errors';
import { type Expansion, join, MAX_PICTURES, PictureProcessor, type PictureRange, splice } from '../media';
import { uncountable } from '../refusals';
import type { Encoding, Tokenizer, TokenSegment } from '../tokenizer';

/** A prompt in which one token, the marker, stands for each picture. */
export interface Rendered extends Pick<Conversation, 'processorKwargs'> {
  segments: TokenSegment[];
  pictures: PicturePart[];
}

export interface Expanded extends Encoding {
  /** Absent if there are none. */
  pictures?: PictureRange[];
  /** Why the ids are only a lower bound: some picture is still its marker, or is left out. */
  gap?: TokenizeError;
}

const isPicture = (part: Part) => part.type === 'picture';

function picturesOf(messages: Message[]) {
  const pictures: PicturePart[] = [];
  for (const { content } of messages)
    if (Array.isArray(content)) for (const part of content) if (isPicture(part)) pictures.push(part);
  return pictures;
}

const withoutPictures = (message: Message): Message =>
  Array.isArray(message.content)
    ? { ...message, content: message.content.filter((part) => !isPicture(part)) }
    : message;

/** As in vLLM, the first markers belong to the pictures, even if the chat's own text spelled them. */
function findMarkers(ids: Uint32Array, marker: number, count: number): number[] {
  const places: number[] = [];
  for (let at = ids.indexOf(marker); at >= 0 && places.length < count; at = ids.indexOf(marker, at + 1))
    places.push(at);
  if (places.length === count) return places;
  const cause = `The chat has ${count} picture(s), but the chat template makes room for ${places.length}`;
  throw invalidRequest(`${cause}. Put pictures where the model takes them, such as in a user's message.`, 'messages');
}

function asGap(error: unknown): TokenizeError {
  if (error instanceof TokenizeError && error.uncountable) return error;
  throw error;
}

/** The steps before and after the encoding of a chat. Pictures grow only among the ids, so text is encoded as ever. */
export class ChatPictures {
  private readonly processor?: PictureProcessor;

  constructor({ pictures, specialTokens }: ChatConfig, tokenizer: Tokenizer) {
    if (pictures) this.processor = PictureProcessor.open(pictures, specialTokens, tokenizer);
  }

  render(format: ChatFormat, conversation: Conversation, budget: Budget): Rendered {
    const { processor } = this;
    const sent = format.ignoresPictures ? [] : picturesOf(conversation.messages);
    const leavesOut = sent.length > 0 && !processor;
    const shown = leavesOut ? { ...conversation, messages: conversation.messages.map(withoutPictures) } : conversation;
    const placed: PicturePart[] = [];
    let marker: number | undefined;
    const segments = format.render(shown, budget).map((segment) => {
      if (!('picture' in segment)) return segment;
      placed.push(segment.picture);
      marker ??= (processor as PictureProcessor).placeholders().marker;
      return { id: marker };
    });
    return {
      segments,
      pictures: placed.length === sent.length ? placed : sent,
      processorKwargs: conversation.processorKwargs,
    };
  }

  /** With `partial`, a picture that cannot be counted makes a `gap` and not an error. */
  async expand(encoding: Encoding, rendered: Rendered, partial: boolean, budget: Budget): Promise<Expanded> {
    const expanded = await this.expandEach(encoding, rendered, budget).catch((error) => ({
      ...encoding,
      gap: asGap(error),
    }));
    if (expanded.gap && !partial) throw expanded.gap;
    return expanded;
  }

  private async expandEach(encoding: Encoding, { pictures, processorKwargs }: Rendered, budget: Budget) {
    if (!this.processor) throw uncountable(pictures[0].path, 'is a picture for a model of no known family');
    if (pictures.length > MAX_PICTURES)
      throw uncountable(pictures[MAX_PICTURES].path, `is past ${MAX_PICTURES} pictures`);
    const placeholders = this.processor.placeholders(processorKwargs);
    const { marker, joins = [] } = placeholders;
    const expansions: Expansion[] = [];
    let gap: TokenizeError | undefined;
    let used = 0;
    for (const picture of pictures) {
      const expansion = await this.processor.encode(picture, placeholders, used, budget).catch((error) => {
        const cause = asGap(error);
        gap ??= cause;
        return { ids: Uint32Array.of(marker), fill: marker };
      });
      expansions.push(expansion);
      used += expansion.ids.length;
    }
    budget.spend(((encoding.ids.length + used) * (1 + joins.length)) >> 3);
    const spliced = splice(encoding, findMarkers(encoding.ids, marker, pictures.length), expansions);
    return { ...joins.reduce(join, spliced), gap };
  }
}
