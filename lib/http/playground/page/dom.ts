export const byId = <Found extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Found;

export const field = (id: string) => byId<HTMLInputElement>(id);

/** The value of the checked button in a radio group. */
export const choice = (id: string) => (byId(id).querySelector(':checked') as HTMLInputElement).value;

export function span(className: string, ...content: (string | Node)[]) {
  const element = document.createElement('span');
  element.className = className;
  element.append(...content);
  return element;
}

export const formatNumber = (value: number) => value.toLocaleString('en');

export const plural = (count: number, noun: string) => `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Shows a text in an element, or hides the element if there is none. */
export function showText(id: string, text: string | false | undefined) {
  Object.assign(byId(id), { textContent: text || '', hidden: !text });
}

export const cloneOf = (templateId: string) =>
  byId<HTMLTemplateElement>(templateId).content.children[0].cloneNode(true) as HTMLElement;
