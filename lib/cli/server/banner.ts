import { isIPv6 } from 'node:net';
import { printable } from '../failure';
import { API_KEY_VARIABLE, type ServeFlags } from './flags';

const LOOPBACK_FOR = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['::', '::1'],
]);

const urlOf = (host: string, port: number) => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;

const shellWord = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

export function banner(names: string[], { host, port, apiKey, playground, upstream }: ServeFlags) {
  const url = urlOf(LOOPBACK_FOR.get(host) ?? host, port);
  const body = JSON.stringify({ model: names[0], prompt: 'Hello, world!', return_token_strs: true });
  const key = apiKey ? ` -H "Authorization: Bearer $${API_KEY_VARIABLE}"` : '';
  const lines = [
    `Serving ${upstream ? `the models of ${upstream.join(', ')}` : names.join(', ')} on ${urlOf(host, port)}`,
    ...(playground ? [`Playground: ${url}/playground`] : []),
    apiKey ? `Try, with your key in ${API_KEY_VARIABLE}:` : 'Try:',
    `  curl ${shellWord(`${url}/tokenize`)} -H 'Content-Type: application/json'${key} -d ${shellWord(body)}`,
  ];
  return lines.map(printable).join('\n');
}
