import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { after } from 'node:test';
import express from 'express';
import { chromium } from 'playwright-core';
import { tokenizeRouter } from 'tokenize-router';
import { models } from './models.mjs';

// The labels of two text boxes.
export const TEXT = 'Text to tokenize';
export const REQUEST = 'A chat request';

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

  /** Through the clipboard, in place of what the box holds or at its caret. */
  async function paste(label, text, { replace = true } = {}) {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    const box = page.getByLabel(label).locator('visible=true').last();
    if (replace) await box.press('ControlOrMeta+a');
    await box.press('ControlOrMeta+v');
  }

  return {
    page,
    read,
    paste,
    pick: (name) => page.getByRole('combobox', { name: 'Model' }).selectOption(name),
    type: (label, text) => page.getByLabel(label).locator('visible=true').last().fill(text),
    choose: (name) => page.getByRole('radio', { name, exact: true }).check(),
  };
}

/** Opens the page of a router that is mounted under a prefix, behind the host's middleware `front`. */
export function openHost(t, options = { models }, view = {}, front = []) {
  const app = express().use('/llm/api', front, tokenizeRouter({ playground: true, ...options }));
  return open(t, app, '/llm/api/playground/', view);
}
