import { modelUnavailable } from '../../errors';

const AUTHENTICATE = 'set HF_TOKEN to a valid token that may read it, or run "hf auth login"';

function refusal({ status, headers }: Response): string | undefined {
  switch (headers.get('x-error-code')) {
    case 'GatedRepo':
      return `The model is gated. Accept its terms on its Hub page, then ${AUTHENTICATE}.`;
    case 'RevisionNotFound':
      return "The Hub has the model, but not that revision. Set revision to one of the model's branches, tags or commits.";
  }
  if (status === 403) return `The Hub refused access to the model. If it is gated or private, ${AUTHENTICATE}.`;
  // Without a token the Hub answers 401 for a missing model too, so as not to give away private ones.
  if (status === 401 || status === 404) {
    return (
      'The model was not found on the Hub. Check its id and revision, or start the source with "./" if it is a folder. ' +
      `If it is private, ${AUTHENTICATE}.`
    );
  }
  return undefined;
}

/** A `TokenizeError` if the Hub has said no. Any other error is an outage, which the cache may bridge. */
export function failureOf(response: Response, endpoint: string): Error {
  const cause = new Error(`${response.url} answered ${response.status}`);
  // A file store's 403 or 404 says nothing about the model or the token.
  const isFromHub = new URL(response.url).origin === new URL(endpoint).origin;
  const message = isFromHub && refusal(response);
  return message ? modelUnavailable(message, cause) : cause;
}
