// Compares a check with an earlier report, so that only new and worse faults fail.
// Ids alone cannot match pairs, since parts of one name are numbered by their order. So the numbers are dropped, and
// an earlier pair is the same as a present one if its place still lies on both of the present parts.
import { isCoordinate } from '../../core/checks.ts';
import type { Vec3 } from '../../core/types.ts';
import { bounds, closestPoint, sphere, World } from '../../index.ts';
import { convert, readUnit, type Unit } from '../../io/model/units.ts';
import { Field } from '../../io/readers/json.ts';
import { hypot } from '../../math/elementary.ts';
import { groupBy, memoize } from '../collections.ts';
import type { Finding } from '../pairs/judge.ts';
import { unnumbered } from '../parts/names.ts';
import { extentsOf, type Part } from '../parts/part.ts';
import { type Change, type CheckedPair, placeOf, STATUSES, type Status } from '../report.ts';
import { readVersion } from './version.ts';

export interface Baseline {
  unit: Unit | null;
  pairs: CheckedPair[];
  /** The first release wrote names alone. */
  hasIds: boolean;
}

/** A place may shift by this share of the thinner part's least extent. */
const DRIFT = 0.25;
/** A fault that has grown by more than this share of itself is worse, however loose its earlier bound was. */
const MOST_DOUBT = 0.15;

export function readBaseline(json: unknown): Baseline {
  const file = new Field(json);
  readVersion(file, 'a report of "osculate check --json"');
  const [unit, list] = [file.get('unit'), file.get('pairs')];
  if (!list.exists) list.expected('the list of a report of "osculate check --json"');
  const hasClearance = Number(file.get('clearance').value) > 0;
  const items = list.items();
  return {
    unit: unit.exists ? readUnit(unit.value, 'unit') : null,
    pairs: items.map((pair) => readPair(pair, hasClearance)),
    hasIds: items.every((pair) => pair.get('idA').exists),
  };
}

function readPair(pair: Field, hasClearance: boolean): CheckedPair {
  const number = (field: Field): number => (isCoordinate(field.value) ? field.value : field.expected('a number'));
  const vector = (field: Field): Vec3 =>
    field.exists ? (field.numbers([0, 0, 0]) as Vec3) : field.expected('[x, y, z]');
  const [a, b, status] = ['a', 'b', 'status'].map((key) => pair.get(key).text());
  if (!STATUSES.includes(status as Status)) pair.get('status').expected(`one of ${STATUSES.join(', ')}`);
  return {
    a,
    b,
    idA: pair.get('idA').text(a),
    idB: pair.get('idB').text(b),
    status: status as Status,
    fault: Boolean(pair.get('fault').value ?? (status !== 'touching' || hasClearance)),
    distance: number(pair.get('distance')),
    error: pair.get('error').exists ? number(pair.get('error')) : null,
    normal: vector(pair.get('normal')),
    pointA: vector(pair.get('pointA')),
    pointB: vector(pair.get('pointB')),
  };
}

/** Sets each pair's `change`, and returns the baseline's faults that have gone. */
export function compareWithBaseline(findings: Finding[], baseline: Baseline, unit: Unit | null): CheckedPair[] {
  const scale = unit && baseline.unit ? convert(1, baseline.unit, unit) : 1;
  const earlier = baseline.pairs.map((pair) => scaledPair(pair, scale));
  const keyOf = ({ a, b, idA, idB }: CheckedPair): string =>
    JSON.stringify((baseline.hasIds ? [idA, idB] : [a, b]).map(unnumbered).sort());
  const matches = matchPairs(findings, earlier, keyOf);
  for (const finding of findings) finding.pair.change = changeOf(finding, matches.get(finding));
  // A fault that a rule now allows is still there.
  const remaining = new Set(
    findings.filter(({ pair }) => pair.fault || pair.allowed).map((finding) => matches.get(finding)),
  );
  return earlier.filter((pair) => pair.fault && !remaining.has(pair));
}

function scaledPair(pair: CheckedPair, scale: number): CheckedPair {
  const [pointA, pointB] = [pair.pointA, pair.pointB].map((point) => point.map((x) => x * scale) as Vec3);
  return { ...pair, distance: pair.distance * scale, error: pair.error && pair.error * scale, pointA, pointB };
}

/** One to one, the best fits first. */
function matchPairs(
  findings: Finding[],
  earlier: CheckedPair[],
  keyOf: (pair: CheckedPair) => string,
): Map<Finding, CheckedPair> {
  const matches = new Map<Finding, CheckedPair>();
  const exactKey = (pair: CheckedPair): string => `${keyOf(pair)} ${placeOf(pair)}`;
  const unmoved = new Map(groupBy(earlier.toReversed(), exactKey).map((alike) => [exactKey(alike[0]), alike]));
  for (const finding of findings) {
    const match = unmoved.get(exactKey(finding.pair))?.pop();
    if (match) matches.set(finding, match);
  }

  const places = new World<{ pair: CheckedPair; key: string }>();
  const dot = sphere({ radius: 0 });
  for (const pair of [...unmoved.values()].flat()) {
    places.add({ shape: dot, position: placeOf(pair), fixed: true, data: { pair, key: keyOf(pair) } });
  }
  const thinnest = memoize(({ shape }: Part): number => Math.min(...extentsOf(bounds({ shape }))));
  const fits = findings.flatMap((finding) => {
    if (matches.has(finding)) return [];
    const { a, b, pair, limits } = finding;
    const [thin, thick] = thinnest(a) < thinnest(b) ? [a, b] : [b, a];
    const margin = DRIFT * thinnest(thin) + Math.abs(pair.distance) + limits.clearance + limits.tolerance;
    const [key, here] = [keyOf(pair), placeOf(pair)];
    return places.overlapping(thin, { margin, filter: ({ data }) => data.key === key }).flatMap(({ data }) => {
      const there = placeOf(data.pair);
      const offsets = [thin, thick].map((part) => Math.max(closestPoint(part, there).distance - limits.rounding, 0));
      if (offsets[1] > margin) return [];
      const shift = hypot(here[0] - there[0], here[1] - there[1], here[2] - there[2]);
      return { finding, pair: data.pair, offset: offsets[0] + offsets[1], shift };
    });
  });
  const taken = new Set<CheckedPair>();
  for (const { finding, pair } of fits.sort((p, q) => p.offset - q.offset || p.shift - q.shift)) {
    if (matches.has(finding) || taken.has(pair)) continue;
    matches.set(finding, pair);
    taken.add(pair);
  }
  return matches;
}

function changeOf({ pair, limits }: Finding, before: CheckedPair | undefined): Change {
  if (!before || (pair.fault && !before.fault)) return 'new';
  if (!pair.fault) return 'same';
  if (STATUSES.indexOf(pair.status) < STATUSES.indexOf(before.status)) return 'worse';
  if (pair.status === 'touching') return 'same';
  const doubt = Math.min(before.error ?? Number.POSITIVE_INFINITY, MOST_DOUBT * Math.abs(before.distance));
  return pair.distance < before.distance - doubt - limits.rounding ? 'worse' : 'same';
}
