export { type ErrorCode, TokenizeError } from './errors';
export type { RequestEvent } from './http/exchange';
export { contextGuard, type GuardOptions, type TokenCount } from './http/guard';
export type { Resolver, ResolverContext } from './http/options';
export { type RouterOptions, type TokenizeRouter, tokenizeRouter } from './http/router';
export type { Limits } from './limits';
export type { Logger } from './logger';
export { fromTransformers, type TransformersTokenizer } from './model/from-transformers';
export { createModel, type FileContents, loadModel } from './model/load';
export type { ChatTokens, Model } from './model/model';
export {
  type ModelEntry,
  type ModelResolver,
  type ModelResolverOptions,
  type Models,
  modelResolver,
} from './model/resolver';
export type { LoadSettings, ModelSettings } from './model/settings';
export type { DownloadProgress } from './model/source';
export type { ChatBody } from './protocol';
export type { Engine } from './tokenizer';
