import type { HubSettings } from './hub-settings';

export interface Transport {
  fetch(url: string, init: { headers: Record<string, string>; signal: AbortSignal }): Promise<Response>;
  close?(): Promise<void>;
}

/** Node's own `fetch` ignores the proxy variables. */
export function openTransport({ proxies }: HubSettings): Transport {
  if (!proxies.httpProxy && !proxies.httpsProxy) return { fetch: (url, init) => fetch(url, init) };
  const undici: typeof import('undici') = require('undici');
  // As other clients do, it asks for a tunnel only to an https address.
  const dispatcher = new undici.EnvHttpProxyAgent({ ...proxies, proxyTunnel: false });
  return {
    fetch: (url, init) => undici.fetch(url, { ...init, dispatcher }) as Promise<Response>,
    close: () => dispatcher.destroy(),
  };
}
