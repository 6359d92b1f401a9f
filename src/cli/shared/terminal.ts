// Everything that the command prints goes through here, since names in a file may hold anything.

import { plural, printable } from '../../check/text.ts';

let lastWrite = Promise.resolve(true);

export function printLines(lines: string[]): void {
  const text = lines.map((line) => `${printable(line)}\n`).join('');
  lastWrite = new Promise((settle) => process.stdout.write(text, (error) => settle(!error)));
}

/** Waits until what was printed has been taken, so that a slow reader holds the work back. False if it never will be. */
export function isOutputOpen(): Promise<boolean> {
  return lastWrite;
}

/** JSON escapes only some control characters. The rest are escaped here, which does not change the value. */
export function printJSON(value: object): void {
  printLines(JSON.stringify(value, null, 2).split('\n'));
}

/** One line on standard error. */
export function warnLine(message: string): void {
  process.stderr.write(`osculate: ${printable(message)}\n`);
}

const MOST_WARNINGS = 10;

/** A file can earn a warning for each of its parts, and the first few say enough. */
export function printWarnings(warnings: string[]): void {
  for (const warning of warnings.slice(0, MOST_WARNINGS)) warnLine(`warning: ${warning}`);
  if (warnings.length > MOST_WARNINGS) warnLine(`and ${plural(warnings.length - MOST_WARNINGS, 'more warning')}.`);
}
