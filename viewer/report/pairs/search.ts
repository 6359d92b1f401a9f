import { unnumbered } from '../../../src/check/parts/names.ts';
import type { PagePair } from '../../../src/cli/report/data.ts';

/**
 * The pairs whose names hold every word that was typed. A whole name wins over the longer ones that it begins, so
 * `roller_1` does not bring `roller_10`.
 */
export function searchPairs(pairs: PagePair[], names: string[], typed: string): PagePair[] {
  const query = typed.trim().toLowerCase();
  if (!query) return pairs;
  const lowered = names.map((name) => name.toLowerCase());
  const plain = lowered.map(unnumbered);
  const whole = new Set([...lowered, ...plain]);
  const matching = (words: string[], isWhole: (word: string) => boolean): PagePair[] => {
    const has = (part: number, word: string): boolean =>
      isWhole(word) ? lowered[part] === word || plain[part] === word : lowered[part].includes(word);
    return pairs.filter(({ a, b }) => words.every((word) => has(a, word) || has(b, word)));
  };
  if (whole.has(query)) return matching([query], () => true);
  const words = query.split(/\s+/);
  const strict = matching(words, (word) => whole.has(word));
  return strict.length > 0 ? strict : matching(words, () => false);
}
