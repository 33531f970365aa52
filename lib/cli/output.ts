import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { about, printable, report } from './failure';

const { stdout } = process;
const isToFile = fstatSync(stdout.fd).isFile();
/** Joining more ids at once could pass the longest string that there can be. */
const IDS_AT_ONCE = 1 << 20;

export function endForOutput(error: unknown): never {
  // A reader such as `head` has all that it wants.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit();
  report(about('Cannot write the output', error));
}

/** Waits for a slow reader, so that output does not pile up in memory. */
async function write(text: string) {
  if (stdout.isTTY) showStatus('');
  try {
    // Node's stream takes no notice when a file gets only the start of a text, as on a disk that fills up.
    if (isToFile) writeFileSync(stdout.fd, text);
    else if (!stdout.write(text)) await once(stdout, 'drain');
  } catch (error) {
    endForOutput(error);
  }
}

/** Gathers small texts, since a write for each would take longer than making them. */
class Output {
  private pending = '';

  async add(text: string) {
    this.pending += text;
    if (this.pending.length > 1 << 16) await this.flush();
  }

  /** A line of JSON: the ids of one prompt, or a list with those of each. */
  async addIds(prompts: Uint32Array[]) {
    const isList = prompts.length !== 1;
    if (isList) this.pending += '[';
    for (const [index, ids] of prompts.entries()) {
      this.pending += index > 0 ? ',[' : '[';
      for (let at = 0; at < ids.length; at += IDS_AT_ONCE)
        await this.add((at > 0 ? ',' : '') + ids.subarray(at, at + IDS_AT_ONCE).join());
      this.pending += ']';
    }
    this.pending += isList ? ']\n' : '\n';
  }

  async flush() {
    const { pending } = this;
    this.pending = '';
    if (pending) await write(pending);
  }
}

export const output = new Output();

let status = '';

/** A line on the terminal that the next one replaces. Clear it with '' before anything else is written there. */
export function showStatus(line: string) {
  const { stderr } = process;
  if (!stderr.isTTY || line === status) return;
  status = line;
  stderr.cursorTo(0);
  // A line that wraps could not be replaced.
  stderr.write(printable(line).slice(0, (stderr.columns || 80) - 1));
  stderr.clearLine(1);
}
