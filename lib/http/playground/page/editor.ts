import { byId, choice, field } from './dom';

const messageList = byId('messages');

const partsOf = (row: Element) => row.children as unknown as [HTMLSelectElement, HTMLTextAreaElement, HTMLElement];

const readMessages = () =>
  [...messageList.children].map(partsOf).map(([role, content]) => ({ role: role.value, content: content.value }));

function addMessage(role: string, content: string, onRemove: () => void) {
  const row = byId<HTMLTemplateElement>('message').content.children[0].cloneNode(true) as HTMLElement;
  const [roleField, contentField, removeButton] = partsOf(row);
  roleField.value = role;
  contentField.value = content;
  removeButton.addEventListener('click', () => {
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

export function startEditor(onChange: () => void) {
  addMessage('system', 'You are a concise weather assistant.', onChange);
  addMessage('user', 'Do I need an umbrella in Oslo today?', onChange);
  byId('add-message').addEventListener('click', () => {
    addMessage(readMessages().at(-1)?.role === 'user' ? 'assistant' : 'user', '', onChange).focus();
    onChange();
  });
  byId('mode').addEventListener('change', showMode);
  byId('editor').addEventListener('input', onChange);
  showMode();
}

function parse(text: string, subject: string) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${subject} is not valid JSON. ${(error as Error).message}`);
  }
}

/** Joins two JSON objects as text, since parsing would change number spelling and key order, and so the tokens. */
export const withFields = (json: string, fields: object) =>
  `${json.trimEnd().slice(0, -1)},${JSON.stringify(fields).slice(1)}`;

/** The input as a body for /tokenize. */
export function readEditor() {
  if (choice('mode') === 'text')
    return JSON.stringify({ prompt: field('text').value, add_special_tokens: field('add-special').checked });
  if (choice('mode') === 'json') {
    const { value } = field('json');
    if (parse(value, 'The request')?.messages) return value;
    throw new Error('The request must be a JSON object with "messages".');
  }
  const tools = field('tools').value.trim() || 'null';
  parse(tools, 'The list of tools');
  const chat = { messages: readMessages(), add_generation_prompt: field('generation-prompt').checked };
  return withFields(`{"tools":${tools}}`, chat);
}
