import { guessApi } from '../../../inspect/guess-api';
import { withFields } from '../../../json-text';
import { isRecord } from '../../../options';
import { byId, choice, cloneOf, field } from './dom';
import { jsonIn, parseBox } from './json-box';
import { exactText, keepLineEnds } from './line-ends';

/** What is in the editor, as a request. */
export interface Input {
  api: string;
  /** A JSON object with at least one member. */
  body: string;
  /** The model that the body names. */
  model?: string;
}

const messageList = byId('messages');
export const box = (id: string) => byId<HTMLTextAreaElement>(id);

const partsOf = (row: Element) => row.children as unknown as [HTMLSelectElement, HTMLTextAreaElement, HTMLElement];

const readMessages = () =>
  [...messageList.children].map(partsOf).map(([role, content]) => ({ role: role.value, content: exactText(content) }));

function addMessage(role: string, content: string, onRemove: () => void) {
  const row = cloneOf('message');
  const [roleField, contentField, removeButton] = partsOf(row);
  roleField.value = role;
  contentField.value = content;
  removeButton.addEventListener('click', ({ detail: clicks }) => {
    // The second click of a double one lands on the message that has moved up.
    if (clicks > 1) return;
    row.remove();
    byId('add-message').focus();
    onRemove();
  });
  messageList.append(row);
  return contentField;
}

function showMode() {
  for (const pane of document.querySelectorAll<HTMLElement>('[data-mode]'))
    pane.hidden = pane.dataset.mode !== choice('mode');
}

/** `onChange` is told whether the change was a paste. */
export function startEditor(onChange: (pasted?: boolean) => void) {
  addMessage('system', 'You are a concise weather assistant.', onChange);
  addMessage('user', 'Do I need an umbrella in Oslo today?', onChange);
  byId('add-message').addEventListener('click', () => {
    addMessage(readMessages().at(-1)?.role === 'user' ? 'assistant' : 'user', '', onChange).focus();
    onChange();
  });
  byId('mode').addEventListener('change', showMode);
  keepLineEnds(byId('editor'));
  byId('editor').addEventListener('input', (event) => {
    const { inputType = '', data, isComposing } = event as InputEvent;
    // A phone's keyboard pastes by inserting the text.
    onChange(inputType.startsWith('insertFrom') || (!isComposing && /^\s*[{[]./s.test(data ?? '')));
  });
  showMode();
}

function readText(): Input {
  const request = { prompt: exactText(box('text')), add_special_tokens: field('add-special').checked };
  return { api: 'completions', body: JSON.stringify(request) };
}

function readChat(): Input {
  const hasTools = box('tools').value.trim() !== '';
  if (hasTools) parseBox(box('tools'), 'The list of tools');
  const chat = { messages: readMessages(), add_generation_prompt: field('generation-prompt').checked };
  return { api: 'chat', body: withFields(`{"tools":${hasTools ? jsonIn(box('tools')) : null}}`, chat) };
}

function readJson(): Input {
  const [automatic, ...apis] = byId<HTMLSelectElement>('api').options;
  automatic.text = 'Automatic';
  const value = parseBox(box('json'), 'The request');
  const body = Array.isArray(value) ? `{"messages":${jsonIn(box('json'))}}` : jsonIn(box('json'));
  const request = Array.isArray(value) ? { messages: value } : isRecord(value) ? value : {};
  const guessed = guessApi(request);
  if (!guessed) throw new Error('The request must be a JSON object with "messages", "input" or "prompt".');
  automatic.text = `Automatic: ${apis.find((option) => option.value === guessed)?.text}`;
  const model = typeof request.model === 'string' ? request.model : undefined;
  return { api: field('api').value || guessed, body, model };
}

const READERS: Record<string, () => Input> = { text: readText, chat: readChat, json: readJson };

export const readEditor = () => READERS[choice('mode')]();
