import type { Encoded } from '../engine';
import { JsonWriter } from './json-writer';
import type { Api } from './request';

export interface RenderNames {
  /** The client's request id, or a random one. */
  id: string;
  model: string | undefined;
}

/** vLLM answers a completions request with a list, even for one prompt. */
export function writeRenderReply(api: Api, encoded: Encoded[], { id, model }: RenderNames) {
  const json = new JsonWriter(256);
  function write(requestId: string, { ids }: Encoded) {
    json.text(`{"request_id":${JSON.stringify(requestId)},"model":${JSON.stringify(model ?? null)},"token_ids":`);
    json.ids(ids);
    json.text(',"features":null}');
  }

  if (api !== 'completions') write(`chatcmpl-${id}`, encoded[0]);
  else
    json.list([...encoded.entries()], ([at, item]) => write(`cmpl-${id}${encoded.length > 1 ? `-${at}` : ''}`, item));
  return json.finish();
}
