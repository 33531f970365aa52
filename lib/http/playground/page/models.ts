import { call } from './api';
import { byId, field } from './dom';

export interface Picker {
  element: HTMLInputElement;
  /** A host's own resolver need not list its models. */
  names?: string[];
}

let picker: Picker | undefined;

async function showPicker(signal: AbortSignal): Promise<Picker> {
  const { names, defaultModel } = await call<{ names?: string[]; defaultModel?: string }>('playground/models', signal);
  const id = names ? 'model-list' : 'model-name';
  if (names) field(id).replaceChildren(...names.map((name) => new Option(name, name)));
  field(id).value = defaultModel ?? names?.[0] ?? '';
  byId(`${id}-field`).hidden = false;
  return { element: field(id), names };
}

export async function modelPicker(signal: AbortSignal) {
  // A server that finds its models elsewhere may have none yet.
  if (!picker || picker.names?.length === 0) picker = await showPicker(signal);
  return picker;
}
