import { byId } from './dom';
import { readEditor, startEditor } from './editor';
import { chosenModel } from './models';
import { showError, showResult } from './result';
import { tokenize } from './tokenize';

const TYPING_PAUSE = 120;

let latest = new AbortController();

async function update(signal: AbortSignal) {
  try {
    const model = await chosenModel(signal);
    showResult(await tokenize(readEditor(), model, signal));
  } catch (error) {
    if (!signal.aborted) showError(error as Error);
  }
}

/** Aborts the request before, so that a late reply never replaces a newer one. */
function scheduleUpdate() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  byId('output').ariaBusy = 'true';
  setTimeout(() => signal.aborted || update(signal), TYPING_PAUSE);
}

startEditor(scheduleUpdate);
for (const id of ['key', 'model-list', 'model-name']) byId(id).addEventListener('input', scheduleUpdate);
scheduleUpdate();
