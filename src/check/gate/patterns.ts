// Patterns for names. `*` is any text and `?` any one character. All else stands for itself, unlike in file globs, since
// part names are full of brackets, dots and slashes. A `\` makes the next character plain.
import { refuse } from '../../core/errors.ts';

/** Single characters, each perhaps with its `\`. */
export type Pattern = string[];

export function parsePattern(text: string): Pattern {
  return text.normalize().match(/\\?./gsu) ?? [];
}

/** Reads `A,B`, or `A`, which stands for `A,*`. */
export function parsePatternPair(text: string, where: string): [Pattern, Pattern] {
  const sides: Pattern[] = [[]];
  for (const token of parsePattern(text)) {
    if (token === ',') sides.push([]);
    else sides[sides.length - 1].push(token);
  }
  const [first, second = ['*']] = sides.map(trimmed);
  if (sides.length > 2 || first.length === 0 || second.length === 0) {
    refuse('INVALID_ARGUMENT', where, 'a name or two, such as "bolt*,housing" (write \\, for a comma in a name)', text);
  }
  return [first, second];
}

export function trimmed(tokens: Pattern): Pattern {
  const isText = (token: string): boolean => token.trim() !== '';
  return tokens.slice(Math.max(tokens.findIndex(isText), 0), tokens.findLastIndex(isText) + 1);
}

export function matchesName(pattern: Pattern, name: string): boolean {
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
