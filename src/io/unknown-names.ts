// Warnings for misspelt names, which would otherwise drop a part or a pose without a word.
import { closest, distance } from 'fastest-levenshtein';
import { describe } from '../core/errors.ts';

/** Longer than any known name, and short enough to compare quickly. */
const MOST_COMPARED = 200;

/** The known name that `name` is likely a slip for: one within an edit of every three letters, letter case aside. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const typed = name.slice(0, MOST_COMPARED).toLowerCase();
  const choices = known.map((choice) => choice.toLowerCase());
  const nearest: string | undefined = closest(typed, choices);
  if (nearest === undefined || distance(typed, nearest) > Math.ceil(typed.length / 3)) return undefined;
  return known[choices.indexOf(nearest)];
}

/** As in `the field "postion" is left out. Did you mean "position"?` With no name near, it lists the known ones. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  const hint = nearest ? `Did you mean ${describe(nearest)}?` : `The known ones are ${known.join(', ')}.`;
  return `the ${kind} ${describe(name)} is left out. ${hint}`;
}
