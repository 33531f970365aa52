import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { useStandInHub } from '../../support/stand-in-hub';
import { expectUnavailable, ID, MODEL, readTexts, skipPauses } from './support';

const hub = useStandInHub();
skipPauses();
let proxy;
let address;
let seen;

beforeEach(async () => {
  hub.publish(ID, MODEL);
  seen = [];
  proxy = createServer((req, res) => {
    seen.push(req.url);
    const forward = (reply) => reply.pipe(res.writeHead(reply.statusCode, reply.headers));
    request(req.url, { headers: req.headers }, forward).end();
  });
  proxy.on('connect', (req, socket) => {
    seen.push([req.url, req.headers['proxy-authorization'], req.headers.authorization]);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  address = `127.0.0.1:${proxy.address().port}`;
});
afterEach(() => proxy.close().closeAllConnections());

test.each(['HTTP_PROXY', 'http_proxy', 'ALL_PROXY'])('every request goes through %s', async (variable) => {
  process.env[variable] = address;
  expect(await readTexts()).toEqual(MODEL);
  expect(seen).toHaveLength(hub.requests.length);
});

test("an https Hub is reached by a tunnel, with the proxy's password and without the token", async () => {
  const HF_ENDPOINT = hub.url.replace('http', 'https');
  Object.assign(process.env, { HF_ENDPOINT, HF_TOKEN: hub.token, HTTPS_PROXY: `http://me:secret@${address}` });
  await expectUnavailable(readTexts(), /HTTPS_PROXY/);
  expect(seen).toEqual([[new URL(hub.url).host, `Basic ${btoa('me:secret')}`, undefined]]);
});

test('NO_PROXY names the hosts to reach directly', async () => {
  Object.assign(process.env, { HTTP_PROXY: address, NO_PROXY: 'example.test,127.0.0.1' });
  expect(await readTexts()).toEqual(MODEL);
  expect(seen).toEqual([]);
});
