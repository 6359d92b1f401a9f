// Rules give chosen pairs limits of their own, so that intended contacts can stand beside a general clearance.
import { describe, OsculateError } from '../../core/errors.ts';
import type { Unit } from '../../io/model/units.ts';
import { Field } from '../../io/readers/json.ts';
import { nearestName } from '../../io/unknown-names.ts';
import { memoize } from '../collections.ts';
import { type Length, lengthIn, parseLength } from '../lengths.ts';
import { unnumbered } from '../parts/names.ts';
import { isGlobalId, type Part } from '../parts/part.ts';
import type { RuleUse } from '../report.ts';
import { grouped } from '../text.ts';
import { matchesName, type Pattern, parsePattern, trimmed } from './patterns.ts';
import { readVersion } from './version.ts';

/** What a rules file holds. Of the rules that match a pair, in either order, the last wins. */
export interface Rules {
  version: 1;
  rules: Rule[];
}

/** Gives one of `allowDepth`, `clearance` and `ignore`. A length is a number in the check's unit, or such as `'2mm'`. */
export interface Rule {
  /** A name or an id, in which `*` and `?` are wildcards. */
  a: string;
  /** Any part by default. */
  b?: string;
  /** The parts may touch, and overlap by up to this much. */
  allowDepth?: number | string;
  /** The gap that they must keep, in place of the general one. */
  clearance?: number | string;
  /** Whether to skip the pair. */
  ignore?: boolean;
  /** For the people who read the file. */
  comment?: string;
}

/** @internal */
export interface ParsedRule {
  /** As a message names it. */
  text: string;
  sides: [Pattern, Pattern];
  /** With neither of these, and not ignored, the pair has the general limits. */
  allowDepth?: Length;
  clearance?: Length;
  ignore: boolean;
  /** An ignore pattern goes by the reported names alone, so `pin` is only the first of several pins. */
  isIgnorePattern?: boolean;
}

/** Each rule is tried on each part. */
const MOST_RULES = 10_000;

const EFFECTS = ['allowDepth', 'clearance', 'ignore'];
const FIELDS = ['a', 'b', ...EFFECTS, 'comment'];

/** @internal `name` says where the rules came from, for messages that come later. */
export function readRules(json: unknown, name: string): ParsedRule[] {
  const file = new Field(json);
  readVersion(file, 'a rules file');
  const list = file.get('rules');
  if (!list.exists) list.expected('a list');
  if (list.items().length > MOST_RULES) {
    throw new OsculateError(
      'LIMIT_EXCEEDED',
      `more than the limit of ${grouped(MOST_RULES)} rules. Use wildcards, or a baseline.`,
    );
  }
  return list.items().map((rule) => readRule(rule, name));
}

function readRule(rule: Field, name: string): ParsedRule {
  const given = EFFECTS.filter((effect) => rule.get(effect).exists);
  // A misspelt "b" would widen the rule to every part, so no unknown field is passed over.
  for (const key of Object.keys(rule.value ?? {}).filter((each) => !FIELDS.includes(each))) {
    const nearest = nearestName(key, FIELDS);
    rule.fail(
      `the field ${describe(key)} is not known. ${nearest ? `Did you mean "${nearest}"?` : `A rule has ${FIELDS.join(', ')}.`}`,
    );
  }
  if (given.length !== 1) rule.fail('a rule needs exactly one of "allowDepth", "clearance" and "ignore".');
  const [a, b] = [rule.get('a').text(), rule.get('b').text('*')];
  const sides = [a, b].map((text) => trimmed(parsePattern(text))) as ParsedRule['sides'];
  if (sides.some(({ length }) => length === 0)) rule.fail('"a" and "b" must not be empty. Write "*" for any part.');

  const [effect] = given;
  const field = rule.get(effect);
  const text = `"${a}" with "${b}", ${effect === 'ignore' ? (field.value ? 'ignored' : 'not ignored') : `${effect} ${field.value}`}`;
  if (effect !== 'ignore') {
    const length = { ...parseLength(field.value, field.path), option: `${name}: ${field.path}` };
    return { text, sides, ignore: false, [effect]: length };
  }
  return { text, sides, ignore: typeof field.value === 'boolean' ? field.value : field.expected('true or false') };
}

/** @internal What is needed of a part to match it. */
export type Named = Pick<Part, 'name' | 'givenNames' | 'id'>;

function matches(rule: ParsedRule, pattern: Pattern, { name, givenNames, id }: Named): boolean {
  const isNamed = (text: string): boolean => matchesName(pattern, text);
  if (isNamed(name)) return true;
  if ((!rule.isIgnorePattern || givenNames.length > 1) && givenNames.some(isNamed)) return true;
  // An id may be a path, and `bolt*` must not match every part of an assembly named "bolted joint".
  const isForIds = pattern.includes('/') || !pattern.includes('*');
  return isForIds && !rule.isIgnorePattern && (isNamed(id) || isNamed(unnumbered(id)));
}

/** @internal A rule with its lengths in the check's unit. */
export interface AppliedRule extends RuleUse {
  index: number;
  allowDepth?: number;
  clearance?: number;
}

/** @internal */
export class RuleBook {
  readonly rules: AppliedRule[];
  /** For each rule that names a part: 1 if it does so on its first side, 2 on its second, and 3 on both. */
  private readonly sidesOf = memoize((part: Named): Map<number, number> => {
    const sides = new Map<number, number>();
    for (const [index, rule] of this.parsed.entries()) {
      const bits = Number(matches(rule, rule.sides[0], part)) + 2 * Number(matches(rule, rule.sides[1], part));
      if (bits > 0) sides.set(index, bits);
    }
    return sides;
  });

  constructor(
    private readonly parsed: ParsedRule[],
    unit: Unit | null,
  ) {
    this.rules = parsed.map(({ text, ignore, allowDepth, clearance }, index) => ({
      text,
      pairs: 0,
      index,
      ignore,
      allowDepth: allowDepth && lengthIn(allowDepth, unit),
      clearance: clearance && lengthIn(clearance, unit),
    }));
  }

  ruleFor(a: Named, b: Named): AppliedRule | undefined {
    const other = this.sidesOf(b);
    let last = -1;
    for (const [index, bits] of this.sidesOf(a)) {
      const theirs = other.get(index) ?? 0;
      if (theirs !== 0 && (bits | theirs) === 3) last = index;
    }
    return this.rules[last];
  }

  /** The widest clearance that any rule asks of a part. */
  mostClearance(part: Named): number {
    return Math.max(0, ...Array.from(this.sidesOf(part).keys(), (index) => this.rules[index].clearance ?? 0));
  }

  /** For rules that match nothing, and those that pick among parts of one name by their order. */
  warnings(parts: Part[]): string[] {
    const hasNamesake = new Set(
      parts.flatMap(({ name }) => (name === unnumbered(name) ? [] : [name, unnumbered(name)])),
    );
    return this.parsed.flatMap((rule, index) => {
      const subject = rule.isIgnorePattern ? `the ignore pattern ${rule.text}` : `the rule ${rule.text}`;
      const [first, second] = [1, 2].map((bit) => parts.filter((part) => (this.sidesOf(part).get(index) ?? 0) & bit));
      const isLone = first.length === 1 && second.length === 1 && first[0] === second[0] && parts.length > 1;
      if (first.length === 0 || second.length === 0 || isLone) {
        return `${subject} matches no parts. "osculate inspect" lists their names.`;
      }
      const picked = [first, second].find((side) => side.length === 1 && hasNamesake.has(side[0].name));
      if (!picked || isGlobalId(picked[0].id)) return [];
      const remedy = 'Accept a known fault with a baseline instead.';
      return `${subject} picks "${picked[0].name}" from parts of one name by their order, which may change. ${remedy}`;
    });
  }
}
