import { useStandInHub } from '../../support/stand-in-hub';
import { answer, cutOff, expectUnavailable, ID, MODEL, readTexts, skipPauses } from './support';

const hub = useStandInHub();
skipPauses();
const TEMPLATE = /chat_template\.jinja/;
const NEWER = { ...MODEL, 'tokenizer.json': 'newer', 'chat_template.jinja': '{{ newer   }}' };

const hang = (variable, url, start = (_res) => {}) => {
  process.env[variable] = '0.1';
  hub.fail(url, (_req, res) => start(res));
};

const OUTAGES = {
  'answers 500': () => hub.fail(/./, answer(500)),
  'answers 429': () => hub.fail(/./, answer(429)),
  'answers with a web page': () => hub.fail(/./, answer(200, '<html>')),
  'drops the connection': () => hub.fail(/./, (req) => req.destroy()),
  'never answers': () => hang('HF_HUB_ETAG_TIMEOUT', /./),
  'sends a listing of the wrong shape': () => hub.fail(/tree/, answer(200, '{}')),
  'sends a listing without end': () => hub.fail(/tree/, answer(200, '[]', { link: '<?cursor=0>; rel="next"' })),
  'stalls in a download': () => hang('HF_HUB_DOWNLOAD_TIMEOUT', TEMPLATE, (res) => res.write('{{')),
  'cuts a download off': () => hub.fail(TEMPLATE, cutOff),
  'sends too few bytes': () => hub.fail(TEMPLATE, answer(200, '{{')),
  'sends too many bytes': () => hub.fail(TEMPLATE, answer(200, `${NEWER['chat_template.jinja']}!`)),
  'sends other bytes': () => hub.fail(TEMPLATE, answer(200, NEWER['chat_template.jinja'].toUpperCase())),
  'sends other bytes for an LFS file': () => hub.fail(/tokenizer\.json/, answer(200, 'NEWER')),
};

describe.each(Object.entries(OUTAGES))('when the Hub %s', (_name, breakHub) => {
  test('the last whole commit is served', async () => {
    hub.publish(ID, MODEL);
    await readTexts();
    hub.publish(ID, NEWER);
    breakHub();
    expect(await readTexts()).toEqual(MODEL);
  });

  test('a first load fails, and leaves nothing behind that spoils the next', async () => {
    const commit = hub.publish(ID, NEWER);
    breakHub();
    await expectUnavailable(readTexts(), /could not be reached or the download failed|does not list/);
    await expectUnavailable(readTexts(ID, { revision: commit }), /no complete copy|does not list/);
    hub.recover();
    Object.assign(process.env, { HF_HUB_ETAG_TIMEOUT: '', HF_HUB_DOWNLOAD_TIMEOUT: '' });
    expect(await readTexts()).toEqual(NEWER);
  });
});

test('the cache is served when connections are refused', async () => {
  hub.publish(ID, MODEL);
  await readTexts();
  await hub.stop();
  expect(await readTexts()).toEqual(MODEL);
});
