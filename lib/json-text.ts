// JSON as people write it. The playground's page is compiled with this file too.
import { printParseErrorCode, visit } from 'jsonc-parser';

export interface JsonFault {
  offset: number;
  /** Both count from 1. */
  line: number;
  column: number;
  /** A sentence. */
  reason: string;
}

const REASONS: Record<string, string> = {
  PropertyNameExpected: 'A name in double quotes is missing.',
  ValueExpected: 'A value is missing.',
  ColonExpected: 'A colon is missing.',
  CommaExpected: 'A comma or a closing bracket is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'More follows the end of the value.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfString: 'This string does not end on its line. Write a line break in it as \\n.',
  UnexpectedEndOfNumber: 'This number is unfinished.',
  InvalidUnicode: 'This string has a \\u without four hex digits.',
  InvalidEscapeCharacter: 'This string has a backslash that escapes nothing. Write a backslash as \\\\.',
  InvalidCharacter: 'This string has a tab or another control character. Write a tab as \\t.',
};

/** What people leave in JSON that went through Python, JavaScript or a word processor, by how it begins. */
const HABITS: [RegExp, string][] = [
  [/^[“”„‘’']/, 'JSON takes only straight double quotes.'],
  [/^```/, 'Remove the Markdown fence around the JSON.'],
  [/^(True|False|None)\b/, 'JSON spells these true, false and null.'],
  [/^[^\S \t\r\n]/, 'This is an unusual space, such as a no-break space. Type a plain one.'],
];

/** The parser recurses, so it is stopped before the stack ends. */
const DEEPEST = 1000;

type Found = Pick<JsonFault, 'offset' | 'reason'>;

function explain(text: string, code: string, offset: number, length: number): Found {
  const word = text.slice(offset, offset + Math.min(length, 20));
  const before = text.slice(0, offset).trimEnd();
  if (/^[}\]]/.test(word) && before.endsWith(','))
    return { offset: before.length - 1, reason: 'JSON takes no comma after the last item.' };
  // A string that a smart quote was meant to close runs on to the next straight one, or to the end of the line.
  const unclosed = code === 'UnexpectedEndOfString' ? text.slice(offset, offset + length).lastIndexOf('”') : -1;
  if (unclosed >= 0) return explain(text, 'InvalidSymbol', offset + unclosed, 1);
  const habit = HABITS.find(([start]) => start.test(word))?.[1];
  return { offset, reason: habit ?? REASONS[code] ?? `${word} is not JSON. Put names and text in double quotes.` };
}

function firstFault(text: string) {
  let found: Found | undefined;
  function stop(fault: Found) {
    found = fault;
    throw fault;
  }
  let depth = 0;
  function enter(offset: number) {
    if (++depth > DEEPEST) stop({ offset, reason: 'It is nested too deeply.' });
  }
  const leave = () => depth--;
  const nesting = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  try {
    visit(
      text,
      { ...nesting, onError: (code, offset, length) => stop(explain(text, printParseErrorCode(code), offset, length)) },
      { disallowComments: true },
    );
  } catch (error) {
    if (error !== found) throw error;
  }
  return found;
}

/** For a text that `JSON.parse` has refused, whose own message differs by engine and often has no place. */
export function findJsonFault(text: string): JsonFault {
  const { offset, reason } = firstFault(text) ?? { offset: 0, reason: 'It cannot be read.' };
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { offset, reason, line: lines.length, column: (lines.at(-1) as string).length + 1 };
}

/** Joins two JSON objects as text, since parsing would change number spelling and key order, and so the tokens. */
export const withFields = (json: string, fields: object) =>
  `${json.trimEnd().slice(0, -1)},${JSON.stringify(fields).slice(1)}`;
