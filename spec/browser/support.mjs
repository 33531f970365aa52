import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const executablePath = process.env.CHROMIUM ?? `${execFileSync('sh', ['-c', 'command -v chromium'])}`.trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Serves `app` and opens `path` for one test, which fails on any script error or breach of the page's policy. */
export async function open(t, app, path, options) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const page = await browser.newPage(options);
  const faults = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    server.close().closeAllConnections();
    assert.deepEqual(faults, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);

  /** The visible text of what matches, once the page has caught up with the input. */
  async function read(selector) {
    await page.waitForSelector('#output[aria-busy=false]');
    return page.locator(`${selector}:visible`).allTextContents();
  }

  return {
    page,
    read,
    type: (label, text) => page.getByLabel(label).locator('visible=true').last().fill(text),
    choose: (name) => page.getByRole('radio', { name, exact: true }).check(),
  };
}
