import { checkOptions, POSITIVE_INTEGER } from './options';

const MEBIBYTE = 1024 * 1024;

export interface Limits {
  /** Bytes in a request body, after decompression. */
  bodyBytes: number;
  /** Bytes of one text for the general engine. */
  generalEngineBytes: number;
  /** Bytes of memory for a process of the general engine. Larger models still get 256 MiB for their work. */
  generalEngineMemory: number;
  /** Milliseconds that the general engine may take for a text, beside 10 for each kilobyte. */
  generalEngineMs: number;
  /** Nesting of arrays and objects in JSON. */
  jsonDepth: number;
  /** Arrays, objects, strings and keys in JSON. Each takes many times its bytes once it is parsed. */
  jsonValues: number;
  /** Prompts in one request. */
  batchSize: number;
  /** Messages in one chat. */
  messages: number;
  /** Steps that a chat template may take for one request. */
  templateSteps: number;
  /** Characters that a chat template may produce. */
  templateOutput: number;
  /** Ids that the pictures of one chat may become. A header of a few bytes can ask for thousands. */
  pictureTokens: number;
  /** Bytes of vocabulary entries that one call may decode. */
  decodedBytes: number;
  /** Bytes in flight, for each of three kinds: small requests, large requests and large replies. */
  inFlightBytes: number;
  /** Milliseconds that a request waits for room among those bytes. */
  waitMs: number;
  /** Milliseconds that an upload or a reply may stand still, or go on while others wait for its room. */
  stallMs: number;
  /** Bytes of earlier requests that are kept for reuse. */
  reuseBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  bodyBytes: 16 * MEBIBYTE,
  generalEngineBytes: 2 * MEBIBYTE,
  generalEngineMemory: 512 * MEBIBYTE,
  generalEngineMs: 2000,
  jsonDepth: 128,
  jsonValues: 1_000_000,
  batchSize: 100_000,
  messages: 100_000,
  templateSteps: 100_000_000,
  templateOutput: 32 * MEBIBYTE,
  pictureTokens: 4 * MEBIBYTE,
  decodedBytes: 64 * MEBIBYTE,
  inFlightBytes: 64 * MEBIBYTE,
  waitMs: 30_000,
  stallMs: 10_000,
  reuseBytes: 64 * MEBIBYTE,
};

/** The defaults, but for the limits that were given. */
export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const rules = Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, POSITIVE_INTEGER]));
  return { ...DEFAULT_LIMITS, ...checkOptions('limits', given, rules) };
}
