// Draws the pair race as an SVG dot plot: one line a row, and time on a logarithmic axis.
import type { Scores } from './heat.ts';

const [WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT] = [760, 170, 730, 56, 22];
/** Told apart with any kind of colour vision. */
const COLOURS = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#444444'];

const label = (x: number, y: number, anchor: string, text: string): string =>
  `<text x="${x}" y="${y + 4}" text-anchor="${anchor}">${text}</text>`;
const rule = (path: string): string => `<path d="${path}" stroke="#ddd"/>`;

/** The first contender is a disc, and the others rings, so that none hides another. */
function mark(x: number, y: number, index: number): string {
  const colour = COLOURS[index % COLOURS.length];
  return `<circle cx="${x}" cy="${y}" r="4.5" stroke="${colour}" stroke-width="2" fill="${index ? 'none' : colour}"/>`;
}

export function drawChart(scores: Scores, names: string[]): string {
  const rows = Object.entries(scores);
  const decades = rows.flatMap(([, row]) => Object.values(row).map(({ nanoseconds }) => Math.log10(nanoseconds)));
  const [first, last] = [Math.floor(Math.min(...decades)), Math.max(...decades)];
  const across = (decade: number): number => Math.round(LEFT + ((RIGHT - LEFT) * (decade - first)) / (last - first));
  const bottom = TOP + ROW_HEIGHT * rows.length;

  const legend = names.map((name, i) => mark(LEFT + 110 * i, 22, i) + label(LEFT + 110 * i + 12, 22, 'start', name));
  const ticks = Array.from({ length: Math.floor(last) - first + 1 }, (_, i) => {
    const [x, text] = [across(first + i), `${(10 ** (first + i)).toLocaleString('en-US')} ns`];
    return rule(`M${x} ${TOP - 12}V${bottom - 8}`) + label(x, bottom + 4, 'middle', text);
  });
  const lines = rows.map(([title, row], line) => {
    const y = TOP + ROW_HEIGHT * line;
    const marks = names.map((name, i) => (row[name] ? mark(across(Math.log10(row[name].nanoseconds)), y, i) : ''));
    return label(LEFT - 12, y, 'end', title) + rule(`M${LEFT} ${y}H${RIGHT}`) + marks.join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 24}" font-family="sans-serif" font-size="12">`,
    '<title>Time for one pair query, by library. Left is faster.</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...legend,
    ...ticks,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
