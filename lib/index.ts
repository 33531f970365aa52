export type { ChatBody } from './api';
export { type ErrorCode, TokenizeError } from './errors';
export type { RequestEvent } from './http/exchange';
export { contextGuard, type GuardOptions, type TokenCount } from './http/guard';
export type { Resolver, ResolverContext } from './http/options';
export type { Reuse } from './http/reuse-scope';
export { type RouterOptions, type TokenizeRouter, tokenizeRouter } from './http/router';
export type { Limits } from './limits';
export type { Logger } from './logger';
export { fromTransformers, type TransformersSettings, type TransformersTokenizer } from './models/from-transformers';
export { createModel, type FileContents, loadModel } from './models/load';
export type { ApiName, CountOptions, FitOptions, SplitOptions, TruncateOptions } from './models/method-options';
export type { ChatTokens, Chunk, Fitted, Model } from './models/model';
export {
  type ModelEntry,
  type ModelResolver,
  type ModelResolverOptions,
  type Models,
  modelResolver,
} from './models/resolver';
export type { LoadSettings, ModelSettings } from './models/settings';
export type { DownloadProgress } from './models/source';
export type { Engine } from './tokenizer';
export type { Kind as UpstreamKind } from './upstream/kinds';
export type { SourceEntry, Upstream, UpstreamOptions, UpstreamServer } from './upstream/options';
export { type UpstreamResolver, upstreamResolver } from './upstream/resolver';
export type { ModelStatus, ServerStatus } from './upstream/status';
