import { documents } from './inputs.mjs';

/** Returns a function that gives the next stretch of the test text, of about the length asked for. */
export async function textSource(kind) {
  const text = (await documents(kind, 'test')).join('');
  let at = 0;
  return (length) => {
    if (at + length > text.length) at = 0;
    at += length;
    return text.slice(at - length, at).toWellFormed();
  };
}

export function tool(index, prose, more = {}) {
  const properties = {
    path: { type: 'string', description: prose(60) },
    limit: { type: 'integer', description: prose(40), minimum: 1 },
    mode: { type: 'string', enum: ['read', 'write', 'append'] },
    ...more,
  };
  const parameters = { type: 'object', properties, required: ['path'] };
  return { type: 'function', function: { name: `tool_${index}`, description: prose(200), parameters } };
}

/** About 4.5 kB. */
export const smallChat = (prose) => ({
  messages: ['system', 'user', 'assistant', 'user', 'assistant', 'user'].map((role) => ({ role, content: prose(710) })),
});

/** A call and its result, which is code: 3 kB by default. */
export function agentTurn(prose, code, turn, resultLength = 2400) {
  const called = { name: `tool_${turn % 20}`, arguments: JSON.stringify({ path: prose(30), limit: turn }) };
  return [
    {
      role: 'assistant',
      content: prose(300),
      tool_calls: [{ id: `call_${turn}`, type: 'function', function: called }],
    },
    { role: 'tool', tool_call_id: `call_${turn}`, content: code(resultLength) },
  ];
}

/** An agent's history and 20 tools. 105 messages make about 150 kB. */
export function agentChat(prose, code, count = 105) {
  const messages = [
    { role: 'system', content: prose(3000) },
    { role: 'user', content: prose(1000) },
  ];
  for (let turn = 0; messages.length < count; turn++)
    messages.push(
      ...agentTurn(prose, code, turn),
      { role: 'assistant', content: prose(1200) },
      { role: 'user', content: prose(650) },
    );
  return { messages, tools: Array.from({ length: 20 }, (_, index) => tool(index, prose)) };
}
