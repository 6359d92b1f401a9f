/** Prints a Markdown table, ready for the benchmarks page. Numbers keep three significant digits. */
export function printTable(header: string[], rows: (string | number)[][]): void {
  const lines = [header, header.map(() => '---'), ...rows.map((row) => row.map(format))];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

function format(cell: string | number): string {
  if (typeof cell === 'string') return cell;
  if (!Number.isFinite(cell)) return '–';
  return (Math.abs(cell) >= 1000 ? Math.round(cell) : Number(cell.toPrecision(3))).toLocaleString('en-US', {
    maximumFractionDigits: 12,
  });
}

/** Prints a figure beside its target, and fails the suite on a miss. */
export function checkTarget(name: string, measured: number, relation: 'at least' | 'at most', target: number): void {
  const met = relation === 'at least' ? measured >= target : measured <= target;
  console.log(`${met ? 'met   ' : 'MISSED'} ${name}: ${format(measured)} (${relation} ${format(target)})`);
  if (!met) process.exitCode = 1;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
