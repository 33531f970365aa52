const PERCENTILES = [50, 90, 95, 99];

/** The lengths of a dataset's records. It keeps how often each length occurs, so its size does not follow their number. */
export class Summary {
  private readonly frequencies = new Map<number, number>();
  private records = 0;
  private total = 0;

  add(tokens: number) {
    this.frequencies.set(tokens, (this.frequencies.get(tokens) ?? 0) + 1);
    this.records++;
    this.total += tokens;
  }

  /** A name and a number on each line. */
  describe(badLines: number, limit?: number) {
    const sorted = [...this.frequencies].sort(([one], [other]) => one - other);
    /** The least length that so many percent of the records do not pass. */
    const percentile = (percent: number) => {
      let left = (this.records * percent) / 100;
      for (const [length, frequency] of sorted) {
        left -= frequency;
        if (left <= 0) return length;
      }
      return 0;
    };
    const rows: [string, number | string][] = [
      ['records', this.records],
      ['total', this.total],
    ];
    if (this.records > 0) {
      rows.push(['mean', (this.total / this.records).toFixed(1)], ['min', percentile(0)]);
      for (const percent of PERCENTILES) rows.push([`p${percent}`, percentile(percent)]);
      rows.push(['max', percentile(100)]);
    }
    if (limit !== undefined)
      rows.push([
        `over ${limit}`,
        sorted.reduce((sum, [length, frequency]) => sum + (length > limit ? frequency : 0), 0),
      ]);
    if (badLines > 0) rows.push(['bad lines', badLines]);
    return rows.map(([name, value]) => `${name.padEnd(11)} ${value}`).join('\n');
  }
}
