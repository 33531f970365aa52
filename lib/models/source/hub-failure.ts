import { PassingFailure } from './hub-retry';
import type { HubSettings } from './hub-settings';

const AUTHENTICATE = 'set HF_TOKEN to a valid token that may read it, or run "hf auth login"';
const CANNOT_LIST =
  "The server at HF_ENDPOINT does not list the model's files, which decide how its text is tokenized. " +
  'Either it lacks the model, or it is a mirror without the routes /api/models/ID/revision and /api/models/ID/tree. ' +
  'Use a mirror that has them, or download the model and give its folder as the source.';

/** A failure with a message of its own for the user. A cached copy may still stand in, unless it `isFinal`. */
export class Refusal extends Error {
  constructor(
    message: string,
    cause: unknown,
    readonly isFinal = false,
  ) {
    super(message, { cause });
  }
}

export const cannotList = (cause: unknown) => new Refusal(CANNOT_LIST, cause);

function reasonOf({ status, headers }: Response, { withholdsToken }: HubSettings): string | undefined {
  const authenticate = withholdsToken ? `unset HF_HUB_DISABLE_IMPLICIT_TOKEN and ${AUTHENTICATE}` : AUTHENTICATE;
  if (headers.get('x-error-code') === 'GatedRepo') {
    return `The model is gated. Accept its terms on its Hub page, then ${authenticate}.`;
  }
  if (status === 403) return `The Hub refused access to the model. If it is gated or private, ${authenticate}.`;
  // Without a token the Hub answers 401 for a missing model too, so as not to give away private ones.
  if (status === 401 || status === 404) {
    return (
      'The model was not found on the Hub. Check its id and revision, or start the source with "./" if it is a folder. ' +
      `If it is private, ${authenticate}.`
    );
  }
  return undefined;
}

/** The Hub's own header is `RateLimit: "api";r=0;t=55`. */
function pauseAskedIn(headers: Headers) {
  const seconds = headers.get('ratelimit')?.match(/;\s*r=0;\s*t=(\d+)/)?.[1] ?? headers.get('retry-after');
  return 1000 * (Number(seconds) || 0);
}

export function failureOf(response: Response, settings: HubSettings, isListing: boolean): Error {
  const { url, status, headers } = response;
  const cause = new Error(`${url} answered ${status}`);
  const code = headers.get('x-error-code');
  // The Hub itself gives a code with its 404.
  if (isListing && !code && [400, 404, 405, 501].includes(status)) return cannotList(cause);
  if (status === 429 || status >= 500) return new PassingFailure(cause.message, pauseAskedIn(headers));
  // A file store's 403 or 404 says nothing about the model or the token.
  if (new URL(url).origin !== new URL(settings.endpoint).origin) return cause;
  if (code === 'RevisionNotFound') {
    const message =
      "The Hub has the model, but not that revision. Set revision to one of the model's branches, tags or commits.";
    return new Refusal(message, cause, true);
  }
  const reason = reasonOf(response, settings);
  return reason ? new Refusal(reason, cause) : cause;
}
