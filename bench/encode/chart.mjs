import { figure } from '../support.mjs';

const [PANEL, LABELS, ROW, TOP] = [190, 120, 24, 62];

/** One panel of bars for each group, all to one scale. The first series stands out. */
export function barChart(title, series, groups) {
  const scale = (PANEL - 50) / Math.max(...groups.flatMap(([, values]) => values));
  const text = (x, y, content, more = '') => `<text x="${x}" y="${y}"${more}>${content}</text>`;
  const panels = groups.flatMap(([name, values], column) => {
    const x = LABELS + 10 + column * PANEL;
    const bars = values.flatMap((value, row) => {
      const [y, width] = [TOP + row * ROW, Math.max(1, Math.round(value * scale))];
      const fill = row === 0 ? '#2563eb' : '#9ca3af';
      return [
        `<rect x="${x}" y="${y}" width="${width}" height="16" fill="${fill}"/>`,
        text(x + width + 5, y + 13, figure(value)),
      ];
    });
    return [text(x, TOP - 10, name, ' font-weight="600"'), ...bars];
  });
  const size = `width="${LABELS + 10 + groups.length * PANEL}" height="${TOP + series.length * ROW + 8}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1f2937">`,
    `<title>${title}</title><rect ${size} fill="#fff"/>`,
    text(12, 24, title, ' font-size="15" font-weight="600"'),
    ...series.map((name, row) => text(LABELS, TOP + row * ROW + 13, name, ' text-anchor="end"')),
    ...panels,
    '</svg>\n',
  ].join('\n');
}
