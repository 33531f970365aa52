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
