/** V8 maps fresh memory for each string of 128 KiB or more. */
const STRING_LENGTH = 96 * 1024;

/** ASCII that belongs before the byte at `place`. */
export interface Insert {
  place: number;
  text: string;
}

/** Bytes with inserts among them, as a few strings with one character for each byte. Joining strings copies nothing. */
export function asStrings(bytes: Buffer, inserts: readonly Insert[]) {
  const strings: string[] = [];
  function add(text: string) {
    const last = strings.length - 1;
    if (last >= 0 && strings[last].length + text.length <= STRING_LENGTH) strings[last] += text;
    else strings.push(text);
  }
  function addBytes(start: number, end: number) {
    for (let at = start; at < end; at += STRING_LENGTH)
      add(bytes.toString('latin1', at, Math.min(end, at + STRING_LENGTH)));
  }

  let done = 0;
  for (const { place, text } of inserts) {
    addBytes(done, place);
    add(text);
    done = place;
  }
  addBytes(done, bytes.length);
  return strings;
}
