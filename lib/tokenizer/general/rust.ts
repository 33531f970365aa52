import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Tokenizer as Rust } from 'tokenizers';
import { modelUnavailable } from '../../errors';
import type { Definition } from '../definition';

export type { Rust };

let openedBytes = 0;

/** The memory that the opened tokenizers take. */
export const rustModelBytes = () => openedBytes;

function loadLibrary(): typeof import('tokenizers') {
  try {
    // Out of a bundler's sight, which would fail on the package's native files even if no model needs them.
    return createRequire(__filename)('tokenizers');
  } catch (cause) {
    const message =
      'This model needs the native module of the package "tokenizers", which cannot be loaded. ' +
      'Install that package on this machine, and beside the bundle if there is one.';
    throw modelUnavailable(message, cause);
  }
}

/** Blocks its thread for as long as a second. */
function open(definition: string) {
  const { Tokenizer } = loadLibrary();
  const before = process.memoryUsage.rss();
  try {
    const rust = Tokenizer.fromString(definition);
    rust.disableTruncation();
    rust.disablePadding();
    return rust;
  } catch (cause) {
    const reason = (cause as Error).message.slice(0, 200);
    throw modelUnavailable(`The tokenizer cannot be used: ${reason}. Download or export its file again.`, cause);
  } finally {
    openedBytes += Math.max(0, process.memoryUsage.rss() - before);
  }
}

/** The library has no switch for this. A token that the vocabulary lacks must stay, or later ones would get other ids. */
function withoutSpecialTokens(text: string) {
  const definition: Definition = JSON.parse(text);
  const { vocab } = definition.model;
  const pieces = new Set(Array.isArray(vocab) ? vocab.map(([piece]) => piece) : Object.keys(vocab));
  const added_tokens = definition.added_tokens?.flatMap((token) => {
    if (!token.special) return [token];
    return pieces.has(token.content) ? [] : [{ ...token, content: randomUUID() }];
  });
  return JSON.stringify({ ...definition, added_tokens });
}

function openedOnce(rewrite = (text: string) => text) {
  const opened = new WeakMap<Uint8Array, Rust>();
  return (json: Uint8Array) => opened.getOrInsertComputed(json, () => open(rewrite(new TextDecoder().decode(json))));
}

/** The library's tokenizer for a `tokenizer.json`. */
export const rustFor = openedOnce();
/** The same, but it takes the spelling of a special token for ordinary text. */
export const literalRustFor = openedOnce(withoutSpecialTokens);
