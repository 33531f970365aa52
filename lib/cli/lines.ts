const NEWLINE = 0x0a;

/**
 * The lines that each chunk completes, without their \n. They stay bytes, so that one which is not UTF-8 spoils no other.
 * A line of over `longest` bytes is not kept, and is given as null.
 */
export async function* linesOf(chunks: AsyncIterable<Buffer>, longest: number) {
  let parts: Buffer[] = [];
  let length = 0;

  function add(part: Buffer) {
    length += part.length;
    if (length <= longest) parts.push(part);
    else parts = [];
  }

  function finish() {
    const line = length > longest ? null : parts.length === 1 ? parts[0] : Buffer.concat(parts);
    parts = [];
    length = 0;
    return line;
  }

  for await (const chunk of chunks) {
    const lines: (Buffer | null)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      lines.push(finish());
      start = end + 1;
    }
    add(chunk.subarray(start));
    yield { lines, bytes: chunk.length };
  }
  yield { lines: [finish()], bytes: 0 };
}
