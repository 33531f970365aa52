// Messages as gpt-oss sees them. They are here, not with the format, as the Responses API takes them from clients too.
import type { Path } from '../refusals';

export interface HarmonyMessage {
  role: string;
  name?: string | null;
  recipient?: string | null;
  channel?: string | null;
  contentType?: string | null;
  /** Each is encoded by itself. */
  texts: string[];
}

/** What Harmony needs to know of a Responses body beside its messages. */
export interface ResponsesDetails {
  /** Whether `instructions` is an empty text, for which the first message may not stand in. */
  hasEmptyInstructions: boolean;
  /** Whether `input` is an empty text after `previous_input_messages`, where it adds no message. */
  hasEmptyInput: boolean;
  /** Whether a stored response comes first, with its own instructions and tools. */
  continuesStored: boolean;
  /** `previous_input_messages` */
  earlierMessages: HarmonyMessage[];
  /** The first tool or item that Harmony has no form for, such as a namespace. */
  beyondFunctions?: Path;
}

export const harmonyCall = (name: string, args: string): HarmonyMessage => ({
  role: 'assistant',
  recipient: `functions.${name}`,
  channel: 'commentary',
  contentType: 'json',
  texts: [args],
});

export const harmonyResult = (name: string, text: string): HarmonyMessage => ({
  role: 'tool',
  name: `functions.${name}`,
  recipient: 'assistant',
  channel: 'commentary',
  texts: [text],
});
