import { call } from './api';
import { byId, field } from './dom';

let picker: HTMLInputElement | undefined;

async function showPicker(signal: AbortSignal) {
  const { names, defaultModel } = await call<{ names?: string[]; defaultModel?: string }>('playground/models', signal);
  // A host's own resolver need not list its models.
  const id = names ? 'model-list' : 'model-name';
  if (names) field(id).replaceChildren(...names.map((name) => new Option(name, name)));
  field(id).value = defaultModel ?? names?.[0] ?? '';
  byId(`${id}-field`).hidden = false;
  return field(id);
}

export async function chosenModel(signal: AbortSignal) {
  picker ??= await showPicker(signal);
  return picker.value;
}
