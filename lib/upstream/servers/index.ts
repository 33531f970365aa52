import { llama } from './llama';
import type { Card, ServerKind, ServerName } from './server';
import { vllm, vllmLike, vllmRs } from './vllm';

export const SERVER_KINDS: Record<ServerName, ServerKind> = { vllm, 'vllm-rs': vllmRs, 'llama-server': llama };

const KIND_BY_OWNER = new Map<unknown, ServerKind>([
  ['llamacpp', llama],
  ['vllm', vllm],
  ['vllm-frontend-rs', vllmRs],
]);

export const recognize = (cards: Card[]) => KIND_BY_OWNER.get(cards[0]?.owned_by) ?? vllmLike;
