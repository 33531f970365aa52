import { about, CommandError, EXIT, tell } from './failure';
import { chunksOf, LONGEST_TEXT, nameOf, sizeOf, textOf, tooLong } from './input';
import { linesOf } from './lines';
import { output, showStatus } from './output';

const PROGRESS_MILLISECONDS = 100;

/** A file of another kind would give an error for each of its lines. */
function checkFirstLine(line: Buffer) {
  if (line.includes(0)) throw new CommandError('It is not UTF-8 text. Unpack it, or convert it with iconv.');
  if (line.toString('utf8', 0, 16).trim() === '[')
    throw new CommandError("It is one JSON list, and not a record on each line. jq -c '.[]' converts it.");
}

/** Reads files of JSON Lines in constant memory. Each record gets one line of output, so that the two can be paired. */
export class Dataset {
  badLines = 0;
  private records = 0;
  private shownAt = -Infinity;

  /** `answer` adds a record's line to the output. */
  constructor(private readonly answer: (record: string) => Promise<void>) {}

  async read(file: string) {
    try {
      const size = await sizeOf(file);
      let done = 0;
      let number = 0;
      for await (const { lines, bytes } of linesOf(chunksOf(file), LONGEST_TEXT)) {
        for (const line of lines) await this.readLine(line, file, ++number);
        // Whoever writes the input may be waiting for these lines.
        await output.flush();
        done += bytes;
        this.showProgress(size ? `, ${Math.floor((100 * done) / size)}% of ${file}` : '');
      }
    } catch (error) {
      throw about(nameOf(file), error);
    } finally {
      showStatus('');
    }
  }

  private async readLine(line: Buffer | null, file: string, number: number) {
    if (number === 1 && line) checkFirstLine(line);
    try {
      if (!line) throw tooLong();
      const record = textOf(line).trimEnd();
      if (!record) return;
      await this.answer(record);
      this.records++;
    } catch (error) {
      await output.add('null\n');
      showStatus('');
      tell(`${nameOf(file)}, line ${number}: ${(error as Error).message}`);
      this.badLines++;
      process.exitCode = EXIT.failure;
    }
  }

  private showProgress(ofFile: string) {
    if (performance.now() - this.shownAt < PROGRESS_MILLISECONDS) return;
    this.shownAt = performance.now();
    showStatus(`${this.records} records${ofFile}`);
  }
}
