// Everything that the command prints goes through here, since names in a file may hold anything.

/** Control characters, line separators, and the marks that reorder the text around them. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text that stays on its line and cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escaped);
}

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

/** Such as "1 part" or "1,200 parts". */
export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Not by `toLocaleString`, whose first call takes longer than a small check. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
