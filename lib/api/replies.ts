import { type Encoded, totalTokens } from '../engine';
import { type Offsets, type Tokenizer, textOf } from '../tokenizer';
import { JsonWriter } from './json-writer';
import type { EncodeRequest } from './request';

export function stepsToWrite({ returnTokenStrs, returnOffsets }: EncodeRequest, items: Encoded[]) {
  const perToken = 1 / 8 + (returnTokenStrs ? 3 : 0) + (returnOffsets ? 3 : 0);
  return 20 * items.length + perToken * totalTokens(items);
}

export function writeTokenizeReply(
  request: EncodeRequest,
  items: Encoded[],
  maxModelLen: number | null,
  tokenizer: Pick<Tokenizer, 'piece'>,
) {
  const json = new JsonWriter(request.returnTokens ? 256 + 7 * totalTokens(items) : 256);
  function field(start: string, isWanted: boolean, write: (item: Encoded) => void) {
    json.text(isWanted ? start : `${start}null`);
    if (isWanted && request.batch) json.list(items, write);
    else if (isWanted) write(items[0]);
  }

  field('{"count":', true, ({ ids }) => json.value(ids.length));
  field(`,"max_model_len":${maxModelLen},"tokens":`, request.returnTokens, ({ ids }) => json.ids(ids));
  field(',"token_strs":', request.returnTokenStrs, ({ ids }) =>
    json.strings(ids.toArray(), (id) => tokenizer.piece(id)),
  );
  if (request.returnPrompt) field(',"prompt":', true, ({ segments }) => json.value(textOf(segments, tokenizer)));
  if (request.returnOffsets) field(',"offsets":', true, ({ offsets }) => json.pairs(offsets as Offsets));
  json.text('}');
  return json.finish();
}

export function writeDetokenizeReply(text: Buffer) {
  const json = new JsonWriter(text.length + (text.length >> 3) + 64);
  json.text('{"prompt":');
  json.utf8(text);
  json.text('}');
  return json.finish();
}
