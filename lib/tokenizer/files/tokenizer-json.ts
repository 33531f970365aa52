import { isUtf8 } from 'node:buffer';
import { asBuffer } from '../shared-array';
import { type Strings, stringsWithRoom, type TokenizerSpec } from '../spec';
import { ifSupported, requires } from '../unsupported';
import { allOf, type TokenizerFormat } from './format';
import { JsonCursor } from './json-cursor';

const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export const tokenizerJson: TokenizerFormat = {
  filesAmong: allOf('tokenizer.json'),
  read: ({ contents }) => readTokenizerJson(asBuffer(contents['tokenizer.json'])),
};

export function readTokenizerJson(saved: Buffer): TokenizerSpec {
  const file = saved.subarray(BYTE_ORDER_MARK.equals(saved.subarray(0, 3)) ? 3 : 0);
  if (!isUtf8(file)) throw new Error('it is not UTF-8');
  const spec = ifSupported(() => readWithLists(file)) ?? { definition: JSON.parse(file.toString()), lists: null };
  if (!spec.definition?.model?.vocab) throw new Error('it has no model with a vocabulary');
  return spec;
}

/** Takes the two long lists straight from the bytes, and parses the rest. */
function readWithLists(file: Buffer): TokenizerSpec {
  const json = new JsonCursor(file);
  const lists = { pieces: stringsWithRoom(file.length), ids: [] as number[], merges: stringsWithRoom(file.length) };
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
    json.appendString(lists.pieces);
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
  return { lists, definition: JSON.parse(rest + file.toString('utf8', restFrom)) };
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
