import timers from 'node:timers/promises';

const RETRIES = 5;
const FIRST_PAUSE_MS = 250;
/** If the Hub asks for more, the load fails, so that its caller hears of it. */
const LONGEST_PAUSE_MS = 60_000;

const BROKEN_CONNECTION = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH'];

/** A failure that another try may not meet. */
export class PassingFailure extends Error {
  constructor(
    message: string,
    /** How long the server asked us to wait. */
    readonly pauseMs = 0,
  ) {
    super(message);
  }
}

/** Undefined for a failure that would only come again. */
function pauseAskedBy(error: unknown) {
  if (error instanceof PassingFailure) return error.pauseMs;
  return BROKEN_CONNECTION.includes((error as { cause?: { code: string } })?.cause?.code ?? '') ? 0 : undefined;
}

export async function retrying<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  for (let retry = 0; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      const asked = pauseAskedBy(error);
      if (asked === undefined || asked > LONGEST_PAUSE_MS || retry === RETRIES) throw error;
      await timers.setTimeout(Math.max(asked, FIRST_PAUSE_MS * 2 ** retry), undefined, { signal });
    }
  }
}
