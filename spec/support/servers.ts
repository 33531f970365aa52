import { once } from 'node:events';
import { createServer, request } from 'node:http';
import express5 from 'express';
import express4 from 'express4';

export const EXPRESS = [
  ['Express 4', express4],
  ['Express 5', express5],
];

export const JSON_TYPE = { 'content-type': 'application/json' };

/** Returns a function that serves an app on loopback until the spec file ends. */
export function useServers() {
  const servers = [];
  afterAll(() => {
    for (const server of servers) server.close().closeAllConnections();
  });
  return async (app) => {
    const server = createServer(app).listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  };
}

/** Posts these very bytes. An array is sent in chunks, with no Content-Length. */
export async function postBytes(url, body, headers = {}, options = {}) {
  const req = request(url, { method: 'POST', headers: { ...JSON_TYPE, ...headers }, ...options });
  if (Array.isArray(body)) for (const chunk of body) req.write(chunk);
  req.end(Array.isArray(body) ? undefined : body);
  const [res] = await once(req, 'response');
  const bytes = Buffer.concat(await res.toArray());
  const isJson = res.headers['content-type']?.includes('json');
  return {
    status: res.statusCode,
    headers: res.headers,
    bytes,
    body: isJson ? JSON.parse(bytes.toString()) : undefined,
  };
}

export const post = (url, value, headers) => postBytes(url, JSON.stringify(value), headers);

/** An upstream that answers with the bytes it got. */
export const echo = (req, res) => {
  req.toArray().then((chunks) => res.writeHead(200, { 'x-upstream': req.url }).end(Buffer.concat(chunks)));
};

export async function until(isDone) {
  while (!(await isDone())) await new Promise((resolve) => setTimeout(resolve, 10));
}
