import type { Unproven } from '../chat/traits';
import { type Doubts, KINDS, type Kind } from './kinds';
import type { ServerName } from './servers/server';

export interface ModelStatus {
  name: string;
  /** Its LoRA adapters, and other names for it. */
  aliases: string[];
  maxModelLen: number | null;
  /** The Hub id or folder of its files. */
  source: string | undefined;
  /** The settings that were changed to match the server. */
  adjusted: string[];
  /** What is answered here. */
  local: Kind[];
  /** What is asked of the server, and why. */
  asked: Doubts;
  /** The rare sorts of chat that are asked though chats are proven, and why. */
  exceptions: Unproven;
  firstDifference: string | undefined;
  /** When the probes were last compared. */
  provenAt: Date | undefined;
}

export interface ServerStatus {
  url: string;
  /** Undefined until it has answered. */
  server: ServerName | undefined;
  /** Why its list of models could not be read the last time; undefined while it is up. */
  error: string | undefined;
  models: ModelStatus[];
}

export const provenKinds = (doubts: Doubts) => KINDS.filter((kind) => !doubts[kind]);

/** One line, though a server chooses the name and may have written the reason. */
export function summarize({ name, local, asked, exceptions, adjusted, firstDifference }: ModelStatus) {
  const rare = Object.keys(exceptions).join(' or ');
  const sentences = [
    `Model ${JSON.stringify(name)}: answered here: ${local.join(', ') || 'nothing'};`,
    `asked of the server: ${[...Object.keys(asked), ...(rare ? [`chats with ${rare}`] : [])].join(', ') || 'nothing'}.`,
    adjusted.length > 0 && `Set to match the server: ${adjusted.join(', ')}.`,
    firstDifference ?? asked.prompts,
  ];
  return oneLine(sentences.filter(Boolean).join(' '));
}

export const oneLine = (text: string) => text.replace(/\p{Cc}+/gu, ' ');
