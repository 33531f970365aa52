import type { Definition } from '../definition';
import { JsonCursor, type Strings, stringsWithRoom } from './json-cursor';
import { requires } from './unsupported';

export interface BpeFile {
  /** With an empty vocabulary and no merges. */
  definition: Definition;
  /** The vocabulary in the file's order, and the id of each entry. */
  entries: Strings;
  ids: number[];
  /** Left and right side of each merge in turn. */
  merges: Strings;
}

/**
 * Reads `tokenizer.json`, taking its two long lists straight from the bytes. Through `JSON.parse` they become a million
 * strings and arrays, which takes over half of the whole load.
 */
export function readBpeFile(file: Buffer): BpeFile {
  const json = new JsonCursor(file);
  const lists = { entries: stringsWithRoom(file.length), ids: [] as number[], merges: stringsWithRoom(file.length) };
  let rest = '';
  let restFrom = 0;

  function eachKey(read: (key: string) => void) {
    json.each('{}', () => {
      const key = json.string();
      json.expect(':');
      read(key);
    });
  }

  function cutOut(brackets: '{}' | '[]', readMember: () => void) {
    rest += file.toString('utf8', restFrom, json.at) + brackets;
    json.each(brackets, readMember);
    restFrom = json.at;
  }

  function readEntry() {
    json.appendString(lists.entries);
    json.expect(':');
    lists.ids.push(json.wholeNumber());
  }

  function readMerge() {
    const isPair = json.take('[');
    json.appendString(lists.merges);
    if (!isPair) return splitLast(lists.merges);
    json.expect(',');
    json.appendString(lists.merges);
    json.expect(']');
  }

  eachKey((key) => {
    if (key !== 'model') return json.skipValue();
    eachKey((setting) => {
      if (setting === 'vocab') cutOut('{}', readEntry);
      else if (setting === 'merges') cutOut('[]', readMerge);
      else json.skipValue();
    });
  });
  requires(lists.ids.length > 0, 'a vocabulary');
  return { ...lists, definition: JSON.parse(rest + file.toString('utf8', restFrom)) };
}

/** The older format writes a merge as one string, with a space between its sides, and may begin with a comment. */
function splitLast({ bytes, offsets }: Strings) {
  const end = offsets.pop() as number;
  const start = offsets[offsets.length - 1];
  if (bytes[start] === 0x23 && bytes.toString('latin1', start, end).startsWith('#version')) return;
  let space = start;
  while (space < end && bytes[space] !== 0x20) space++;
  requires(space < end, 'two sides to a merge');
  for (let at = space + 1; at < end; at++) bytes[at - 1] = bytes[at];
  offsets.push(space, end - 1);
}
