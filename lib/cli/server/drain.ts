import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import { Server as NetServer } from 'node:net';

/** Time for a request that is already on its way over a kept-alive connection. */
const IDLE_GRACE = 500;

/** Gives a function that stops the server gracefully, and resolves to the number of requests that it had to cut off. */
export function drainerOf(server: Server) {
  const open = new Set<ServerResponse>();
  const makeLast = (res: ServerResponse) => res.headersSent || res.setHeader('Connection', 'close');
  server.prependListener('request', (_req, res) => {
    if (!server.listening) makeLast(res);
    open.add(res.once('close', () => open.delete(res)));
  });

  return async (timeoutMs: number) => {
    // The HTTP server's own close() would drop idle connections at once, and with them replies not yet flushed.
    NetServer.prototype.close.call(server);
    open.forEach(makeLast);
    let cutOff = 0;
    const idleCheck = setInterval(() => open.size === 0 && server.closeAllConnections(), IDLE_GRACE);
    const deadline = setTimeout(() => {
      cutOff = open.size;
      server.closeAllConnections();
    }, timeoutMs);
    await once(server, 'close');
    clearInterval(idleCheck);
    clearTimeout(deadline);
    return cutOff;
  };
}
