import { ServerError } from './api';
import { byId, choice, field } from './dom';
import { box, readEditor, startEditor } from './editor';
import { inspect } from './inspect';
import { JsonError, replaceMember } from './json-box';
import { modelPicker } from './models';
import { showError, showResult } from './result';

const TYPING_PAUSE = 120;
/** The request is not given up after this: a model may still be loading. */
const PATIENCE = 4000;

let latest = new AbortController();

async function update(signal: AbortSignal, pasted: boolean) {
  const noAnswer = () =>
    signal.aborted || showError(new ServerError('The server has not answered yet. Still waiting…'));
  const waiting = setTimeout(noAnswer, PATIENCE);
  try {
    const picker = await modelPicker(signal);
    showResult(await inspect(readEditor(), picker, signal));
  } catch (error) {
    if (signal.aborted) return;
    showError(error as Error);
    // Not while the user types, when the JSON is unfinished most of the time.
    if (pasted && error instanceof JsonError) error.showPlace();
  } finally {
    clearTimeout(waiting);
  }
}

/** Aborts the request before, so that a late reply never replaces a newer one. */
function scheduleUpdate(pasted = false) {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  byId('output').ariaBusy = 'true';
  setTimeout(() => signal.aborted || update(signal, pasted), TYPING_PAUSE);
}

startEditor(scheduleUpdate);
for (const id of ['model-list', 'model-name'])
  byId(id).addEventListener('input', () => {
    // A request's own model comes first, so it has to follow the picker.
    if (choice('mode') === 'json') replaceMember(box('json'), 'model', field(id).value);
    scheduleUpdate();
  });
byId('key').addEventListener('input', () => scheduleUpdate());
byId('retry').addEventListener('click', () => scheduleUpdate());
scheduleUpdate();
