// A text box turns every line end into \n, which changes the tokens. So the text is also kept as it was given.

const LINE_END = /\r\n?|\n/g;

const exactTexts = new WeakMap<HTMLTextAreaElement, string>();

/** The text of a box, with the line ends that were pasted into it. */
export const exactText = (box: HTMLTextAreaElement) => exactTexts.get(box) ?? box.value;

const lineEndsIn = (text: string): string[] => text.match(LINE_END) ?? [];

/** The edit ends at the caret. Line ends around it stay, and typed ones follow the text's first, as in an editor. */
function applyEdit(box: HTMLTextAreaElement, before: string, inserted: string) {
  const { value, selectionEnd } = box;
  const old = lineEndsIn(before);
  const given = lineEndsIn(inserted);
  const count = lineEndsIn(value).length;
  const following = lineEndsIn(value.slice(selectionEnd)).length;
  let index = -1;
  return value.replaceAll('\n', () => {
    const fromEnd = count - ++index;
    const known = fromEnd <= following ? old.at(-fromEnd) : given.at(following - fromEnd);
    return known ?? old[index] ?? old[0] ?? '\n';
  });
}

/** Follows every text box inside `editor`. */
export function keepLineEnds(editor: HTMLElement) {
  let inserted = '';
  let before = '';
  let carried: string | undefined;
  // The events of the edit itself may have the text with its line ends already changed.
  editor.addEventListener('paste', ({ clipboardData }) => {
    carried = clipboardData?.getData('text/plain');
  });
  editor.addEventListener('drop', ({ dataTransfer }) => {
    carried = dataTransfer?.getData('text/plain');
  });
  editor.addEventListener('beforeinput', ({ target, inputType, data }) => {
    if (!(target instanceof HTMLTextAreaElement)) return;
    before = exactText(target);
    inserted = (inputType.startsWith('insertFrom') ? carried : data) ?? '';
  });
  // One edit may be reported line by line, so each report starts from the text before the edit.
  editor.addEventListener('input', ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement)) return;
    const exact = (before + inserted).includes('\r') ? applyEdit(target, before, inserted) : '';
    if (exact.includes('\r')) exactTexts.set(target, exact);
    else exactTexts.delete(target);
  });
}
