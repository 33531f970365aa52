import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { findJsonFault } from '../../../json-text';

export class JsonError extends Error {
  constructor(
    message: string,
    private readonly box: HTMLTextAreaElement,
    private readonly offset: number,
  ) {
    super(message);
  }

  /** Puts the caret at the fault, and brings it into view. */
  showPlace() {
    const { box, offset } = this;
    // A box scrolls to its caret only when it gets the focus.
    box.blur();
    box.setSelectionRange(offset, offset);
    box.focus();
  }
}

export function parseBox(box: HTMLTextAreaElement, subject: string): unknown {
  try {
    return JSON.parse(jsonIn(box));
  } catch {
    const { offset, line, column, reason } = findJsonFault(jsonIn(box));
    throw new JsonError(`${subject} is not valid JSON at line ${line}, column ${column}. ${reason}`, box, offset);
  }
}

/** A byte-order mark comes along from some files. A space in its place keeps the columns. */
export const jsonIn = (box: HTMLTextAreaElement) => box.value.replace(/^\ufeff/, ' ');

/** Replaces a top-level member's value, if there is one, and leaves all else as it was typed. */
export function replaceMember(box: HTMLTextAreaElement, name: string, value: unknown) {
  const root = parseTree(jsonIn(box));
  const member = root && findNodeAtLocation(root, [name]);
  if (member) box.setRangeText(JSON.stringify(value), member.offset, member.offset + member.length);
}
