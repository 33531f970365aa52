import { type ChatConfig, type Conversation, createRenderer } from '../chat';
import { invalidRequest, TokenizeError } from '../errors';
import { BudgetError } from '../jinja';
import type { Limits } from '../limits';
import { GeneralTokenizer, openTokenizer, plainOffsets, type Tokenizer, type TokenizerData } from '../tokenizer';

/** A model as it is posted between threads. */
export interface ModelData {
  id: string;
  tokenizer: TokenizerData;
  chat: ChatConfig;
  maxModelLen: number | null;
  vocabSize: number | null;
}

export interface Policy {
  limits: Limits;
  trustRequestChatTemplate: boolean;
}

/** Work on the host's thread has turned out heavy, and must start again on a worker. */
export class NeedsWorker extends Error {}

/** About ten milliseconds of work. */
const INLINE_BUDGET = { steps: 200_000, output: 1 << 19 };

const runtimes = new WeakMap<ModelData, Runtime>();

export function runtimeOf(model: ModelData) {
  let runtime = runtimes.get(model);
  if (!runtime) {
    runtime = new Runtime(model);
    runtimes.set(model, runtime);
  }
  return runtime;
}

/** One thread's side of a model, with its caches. `inline` is true on a thread that must not be held up. */
export class Runtime {
  readonly tokenizer: Tokenizer;
  private readonly renderer: ReturnType<typeof createRenderer>;
  private general?: GeneralTokenizer;

  constructor(private readonly model: ModelData) {
    this.tokenizer = openTokenizer(model.tokenizer);
    this.renderer = createRenderer(model.chat);
    if (this.tokenizer instanceof GeneralTokenizer) this.general = this.tokenizer;
  }

  render(conversation: Conversation, { limits, trustRequestChatTemplate }: Policy, inline: boolean) {
    if (inline && trustRequestChatTemplate && conversation.chatTemplate !== undefined) throw new NeedsWorker();
    const budget = {
      steps: Math.min(limits.templateSteps, inline ? INLINE_BUDGET.steps : Infinity),
      output: Math.min(limits.templateOutput, inline ? INLINE_BUDGET.output : Infinity),
    };
    try {
      return this.renderer(conversation, { trustRequestChatTemplate, budget });
    } catch (error) {
      if (!(error instanceof BudgetError)) throw error;
      if (inline) throw new NeedsWorker();
      throw invalidRequest(
        `${error.message} The limits are limits.templateSteps and limits.templateOutput.`,
        'messages',
      );
    }
  }

  encode(text: string, addSpecialTokens: boolean, limits: Limits) {
    if (!this.model.tokenizer.bpe) checkGeneralSize(Buffer.byteLength(text), 'bytes of text for this model', limits);
    return this.tokenizer.encode(text, addSpecialTokens);
  }

  offsets(text: string, ids: Uint32Array, addSpecialTokens: boolean, limits: Limits, inline: boolean) {
    const { bpe, definition } = this.model.tokenizer;
    const plain = bpe && plainOffsets(bpe, text, ids, addSpecialTokens);
    if (plain) return plain;
    checkGeneralSize(Buffer.byteLength(text), 'bytes for the offsets of this text', limits);
    if (inline) throw new NeedsWorker();
    this.general ??= new GeneralTokenizer(definition);
    return this.general.offsets(text, addSpecialTokens);
  }

  decode(ids: ArrayLike<number>, skipSpecialTokens: boolean, limits: Limits, inline: boolean) {
    if (!this.model.tokenizer.bpe) checkGeneralSize(ids.length, 'ids for this model', limits);
    const size = this.measure(ids);
    if (size > limits.decodedBytes) {
      const message = `These ids decode to more than ${limits.decodedBytes} bytes (limits.decodedBytes).`;
      throw new TokenizeError('request_too_large', `${message} Send fewer at once.`, 'tokens');
    }
    if (inline && size > 2 * INLINE_BUDGET.output) throw new NeedsWorker();
    return this.tokenizer.decode(ids, skipSpecialTokens, size);
  }

  /** Refuses ids that the model cannot emit. It can emit those that pad its embedding table. */
  private measure(ids: ArrayLike<number>) {
    const { tokenizer } = this;
    const vocabSize = this.model.vocabSize ?? 0;
    let total = 0;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at];
      const isId = typeof id === 'number' && id >>> 0 === id;
      const size = isId ? tokenizer.decodedSize(id) : -1;
      if (size >= 0) total += size;
      else if (!isId || id >= vocabSize) {
        const what = typeof id === 'number' ? id : `a ${typeof id}`;
        throw invalidRequest(
          `tokens[${at}] is ${what}, which is not an id of this model's vocabulary.`,
          `tokens[${at}]`,
        );
      }
    }
    return total;
  }
}

function checkGeneralSize(size: number, what: string, { generalEngineBytes }: Limits) {
  if (size <= generalEngineBytes) return;
  const message = `The limit is ${generalEngineBytes} ${what} (limits.generalEngineBytes). Send less at once.`;
  throw new TokenizeError('request_too_large', message);
}
