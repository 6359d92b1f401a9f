import { matchesName, parsePatternPair } from '../../check/gate/patterns.ts';
import type { ParsedRule } from '../../check/gate/rules.ts';
import { decodeText } from '../../io/readers/text.ts';
import { openSource } from '../../io/sources/source.ts';

/** A pair of parts that is meant to meet. */
export interface IgnoreRule {
  text: string;
  sides: ParsedRule['sides'];
  matches(a: string, b: string): boolean;
  /** False suggests a mistyped name. */
  appliesTo(names: string[]): boolean;
}

export const IGNORE_HELP = 'skip pairs with these names, or all pairs of one name; * and ? are wildcards';

/** The rules typed on the command line, and those in files: one a line, with blank lines and `#` lines skipped. */
export async function readIgnoreRules(typed: string[], files: string[]): Promise<IgnoreRule[]> {
  const rules = typed.map((text) => parseRule(text, '--ignore'));
  for (const file of files) {
    const lines = decodeText((await openSource(file)).bytes).split(/\r\n?|\n/);
    for (const [i, line] of lines.entries()) {
      if (!/^\s*(#|$)/.test(line)) rules.push(parseRule(line, `${file}: line ${i + 1}`));
    }
  }
  return rules;
}

function parseRule(text: string, where: string): IgnoreRule {
  const sides = parsePatternPair(text, where);
  const inOrder = (a: string, b: string): boolean => matchesName(sides[0], a) && matchesName(sides[1], b);
  return {
    text,
    sides,
    matches: (a, b) => inOrder(a, b) || inOrder(b, a),
    appliesTo: (names) => sides.every((side) => names.some((name) => matchesName(side, name))),
  };
}
