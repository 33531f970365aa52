import { type Encoded, totalTokens } from '../engine';
import type { PictureRange } from '../media';
import { invalidField } from '../refusals';
import { JsonWriter } from './json-writer';
import type { Api } from './request';

export interface RenderNames {
  /** The client's `X-Request-Id`, or a random one. */
  id: string;
  isRandomId?: boolean;
  model: string | undefined;
}

/** `placeholders` is a model server's own `mm_placeholders`, where that server was asked. */
type Rendered = Pick<Encoded, 'ids' | 'pictures'> & { placeholders?: unknown };

/** The reply repeats the id and the model's name for each prompt. */
const MAX_NAME_LENGTH = 1024;

function checkName(field: string, name = '') {
  if (name.length > MAX_NAME_LENGTH) throw invalidField([field], `must have at most ${MAX_NAME_LENGTH} characters.`);
}

function replyId(api: Api, { id, isRandomId }: RenderNames, inBody?: string) {
  if (api === 'responses') return inBody ?? `resp_${id}`;
  return `${api === 'completions' ? 'cmpl' : 'chatcmpl'}-${isRandomId ? (inBody ?? id) : id}`;
}

function placeholderOf({ offset, length, ids, fill }: PictureRange) {
  const isEmbed = ids.every((id) => id === fill) ? null : Array.from(ids, (id) => id === fill);
  return { offset, length, is_embed: isEmbed };
}

/** vLLM answers a completions request with a list, even for one prompt. `requestId` is the body's own. */
export function writeRenderReply(api: Api, prompts: Rendered[], names: RenderNames, requestId?: string) {
  checkName('request_id', requestId);
  checkName('model', names.model);
  const json = new JsonWriter(256 + 7 * totalTokens(prompts));
  function write(
    id: string,
    { ids, pictures, placeholders = pictures && { image: pictures.map(placeholderOf) } }: Rendered,
  ) {
    json.text(`{"request_id":${JSON.stringify(id)},"model":${JSON.stringify(names.model ?? null)},"token_ids":`);
    json.ids(ids);
    json.text(`,"features":${JSON.stringify(placeholders ? { mm_placeholders: placeholders } : null)}}`);
  }

  const id = replyId(api, names, requestId);
  if (api !== 'completions') write(id, prompts[0]);
  else json.list([...prompts.entries()], ([at, prompt]) => write(prompts.length > 1 ? `${id}-${at}` : id, prompt));
  return json.finish();
}
