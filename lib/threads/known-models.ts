import { LRUCache } from 'lru-cache';
import type { ModelData } from '../engine';

const models = new LRUCache<string, ModelData>({ max: 16 });

/** Each job brings another thread a new clone of its model. Keeping the first keeps that model's caches. */
export function firstClone(model: ModelData) {
  const first = models.get(model.id) ?? model;
  models.set(model.id, first);
  return first;
}
