import { refuse } from '../../base/errors.ts';
import { asciiCompatible, decodeText } from '../../io/readers/text.ts';
import { openSource } from '../../io/sources/source.ts';

/** A pair of parts that is meant to meet. */
export interface IgnoreRule {
  text: string;
  matches(a: string, b: string): boolean;
  /** False suggests a mistyped name. */
  appliesTo(names: string[]): boolean;
}

export const IGNORE_HELP = 'skip pairs with these names, or all pairs of one name; * and ? are wildcards';

/** The rules typed on the command line, and those in files: one a line, with blank lines and `#` lines skipped. */
export async function readIgnoreRules(typed: string[], files: string[]): Promise<IgnoreRule[]> {
  const rules = typed.map((text) => parseRule(text, '--ignore'));
  for (const file of files) {
    const lines = decodeText(asciiCompatible((await openSource(file)).bytes)).split(/\r\n?|\n/);
    for (const [i, line] of lines.entries()) {
      if (!/^\s*(#|$)/.test(line)) rules.push(parseRule(line, `${file}: line ${i + 1}`));
    }
  }
  return rules;
}

/** Reads `A,B`, which matches a pair in either order, or `A`, which matches every pair that has such a part. */
function parseRule(text: string, where: string): IgnoreRule {
  const sides: string[][] = [[]];
  for (const [token] of text.normalize().matchAll(/\\?./gsu)) {
    if (token === ',') sides.push([]);
    else sides[sides.length - 1].push(token);
  }
  const [first, second = ['*']] = sides.map(trimmed);
  if (sides.length > 2 || first.length === 0 || second.length === 0) {
    refuse('INVALID_ARGUMENT', where, 'a name or two, such as "bolt*,housing" (write \\, for a comma in a name)', text);
  }
  const inOrder = (a: string, b: string): boolean => matchesName(first, a) && matchesName(second, b);
  return {
    text,
    matches: (a, b) => inOrder(a, b) || inOrder(b, a),
    appliesTo: (names) => [first, second].every((side) => names.some((name) => matchesName(side, name))),
  };
}

function trimmed(tokens: string[]): string[] {
  const isText = (token: string): boolean => token.trim() !== '';
  return tokens.slice(Math.max(tokens.findIndex(isText), 0), tokens.findLastIndex(isText) + 1);
}

/**
 * `*` is any text and `?` any one character. All else stands for itself, unlike in file globs, since part names are
 * full of brackets, dots and slashes.
 */
function matchesName(pattern: string[], name: string): boolean {
  // An accent may be stored as a character of its own, and typed as part of its letter.
  const characters = [...name.normalize()];
  let [at, lastStar, starEnd] = [0, -1, 0];
  for (let read = 0; read < characters.length; ) {
    const token = pattern[at];
    if (token === '*') [lastStar, starEnd] = [at++, read];
    else if (token === '?' || token?.replace(/^\\(?=.)/su, '') === characters[read]) [at, read] = [at + 1, read + 1];
    else if (lastStar >= 0) [at, read] = [lastStar + 1, ++starEnd];
    else return false;
  }
  return pattern.slice(at).every((token) => token === '*');
}
