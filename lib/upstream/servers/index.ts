import { llama } from './llama';
import type { Card, ServerKind, ServerName } from './server';
import { vllm, vllmRs } from './vllm';

export const SERVER_KINDS: Record<ServerName, ServerKind> = { vllm, 'vllm-rs': vllmRs, 'llama-server': llama };

const KIND_BY_OWNER = new Map<unknown, ServerKind>([
  ['llamacpp', llama],
  ['vllm-frontend-rs', vllmRs],
]);

/** Any other server is taken to speak as vLLM does, which many do. */
export const recognize = (cards: Card[]) => KIND_BY_OWNER.get(cards[0]?.owned_by) ?? vllm;
