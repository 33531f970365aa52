import { llama } from './llama';
import type { Card, ServerKind, ServerName } from './server';
import { vllm } from './vllm';

export const SERVER_KINDS: Record<ServerName, ServerKind> = { vllm, 'llama-server': llama };

/** Any other server is taken to speak as vLLM does, which many do. */
export const recognize = (cards: Card[]) => (cards.some(({ owned_by }) => owned_by === 'llamacpp') ? llama : vllm);
