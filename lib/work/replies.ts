import type { EncodeTask } from '../protocol';
import type { Offsets, Tokenizer } from '../tokenizer';
import { JsonWriter } from './json-writer';

export interface Encoded {
  prompt: string;
  ids: Uint32Array;
  offsets?: Offsets;
}

export function writeTokenizeReply(
  task: EncodeTask,
  items: Encoded[],
  maxModelLen: number | null,
  tokenizer: Tokenizer,
) {
  const json = new JsonWriter(task.returnTokens ? 256 + 11 * (items[0]?.ids.length ?? 0) : 256);
  function field(start: string, isWanted: boolean, write: (item: Encoded) => void) {
    json.text(isWanted ? start : `${start}null`);
    if (isWanted && task.batch) json.list(items, write);
    else if (isWanted) write(items[0]);
  }

  field('{"count":', true, ({ ids }) => json.value(ids.length));
  field(`,"max_model_len":${maxModelLen},"tokens":`, task.returnTokens, ({ ids }) => json.ids(ids));
  field(',"token_strs":', task.returnTokenStrs, ({ ids }) => json.strings(ids, (id) => tokenizer.piece(id)));
  if (task.returnPrompt) field(',"prompt":', true, ({ prompt }) => json.value(prompt));
  if (task.returnOffsets) field(',"offsets":', true, ({ offsets }) => json.pairs(offsets as Offsets));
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
