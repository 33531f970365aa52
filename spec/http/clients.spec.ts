import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { contextGuard, modelResolver, tokenizeRouter } from '../../lib';
import { DEMO, demoOracle, PLAIN_TEMPLATE } from '../support/models';
import { EXPRESS, useServers } from '../support/servers';

const listen = useServers();
const resolver = modelResolver({ demo: { source: DEMO, chatTemplate: PLAIN_TEMPLATE } });
const messages = [{ role: 'user', content: 'Hello' }];

describe.each(EXPRESS)('on %s', (_, express) => {
  let openai;
  let anthropic;
  let expected;

  beforeAll(async () => {
    const url = await listen(
      express().use(tokenizeRouter({ resolver, fallthrough: false }), contextGuard({ resolver })),
    );
    openai = new OpenAI({ baseURL: `${url}/v1`, apiKey: 'none', maxRetries: 0 });
    anthropic = new Anthropic({ baseURL: url, apiKey: 'none', maxRetries: 0 });
    expected = (await demoOracle.encode('system: Be brief.\nuser: Hello\n')).length;
  });

  const overLong = [{ role: 'user', content: 'a b '.repeat(5000) }];
  const failure = (request) => request.then(undefined, (error) => error);

  it("counts for OpenAI's client", async () => {
    const reply = await openai.responses.inputTokens.count({
      model: 'demo',
      instructions: 'Be brief.',
      input: 'Hello',
    });
    expect(reply).toEqual({ object: 'response.input_tokens', input_tokens: expected });
  });

  it("counts for Anthropic's client", async () => {
    const system = [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral' } }];
    for (const api of [anthropic.messages, anthropic.beta.messages])
      expect(await api.countTokens({ model: 'demo', system, messages, tools: [] })).toEqual({ input_tokens: expected });
  });

  it("gives OpenAI's client typed errors", async () => {
    expect(await failure(openai.responses.inputTokens.count({ model: 'x', input: 'a' }))).toBeInstanceOf(
      OpenAI.NotFoundError,
    );
    const tooLong = await failure(openai.chat.completions.create({ model: 'demo', messages: overLong, max_tokens: 5 }));
    expect(tooLong).toBeInstanceOf(OpenAI.BadRequestError);
    expect(tooLong).toMatchObject({ code: 'context_length_exceeded', param: 'messages' });
  });

  it("gives Anthropic's client typed errors", async () => {
    const unknown = await failure(anthropic.messages.countTokens({ model: 'x', messages }));
    expect(unknown).toBeInstanceOf(Anthropic.NotFoundError);
    expect(unknown.error).toEqual({ type: 'error', error: { type: 'not_found_error', message: expect.any(String) } });
    const tooLong = await failure(anthropic.messages.create({ model: 'demo', messages: overLong, max_tokens: 5 }));
    expect(tooLong).toBeInstanceOf(Anthropic.BadRequestError);
    expect(tooLong.error.error.message).toMatch(/^prompt is too long: \d+ tokens > 4096 maximum$/);
  });
});
