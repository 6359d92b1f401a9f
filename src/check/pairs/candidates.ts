// The pairs that are worth measuring, each with its limits.
import { bounds, type Shape } from '../../index.ts';
import { Mesh } from '../../shapes/mesh/mesh.ts';
import { memoize } from '../collections.ts';
import type { RuleBook } from '../gate/rules.ts';
import { innerShapes, stretchOf } from '../parts/nested.ts';
import { boxRound, meetingBoxes, type Part, sizeOf } from '../parts/part.ts';
import { crackWidth } from '../parts/repair.ts';
import type { Candidate } from './judge.ts';

export interface GeneralLimits {
  clearance?: number;
  tolerance?: number;
}

/** Float32, and text with seven digits, each move a coordinate by up to half of this share of it. */
const FILE_PRECISION = 1e-6;

/** Far from the origin the file is more likely precise than coarse, so no more than this share of a part is excused. */
const MOST_ROUNDING = 1e-3;

/** If it `isTwoSided`, only pairs across the two sides are taken. Counts each rule's pairs. */
export function findCandidates(
  parts: Part[],
  general: GeneralLimits,
  book: RuleBook,
  isTwoSided: boolean,
): Candidate[] {
  const boxes = parts.map(boxRound);
  const own = memoize((shape: Shape) => ({ size: sizeOf(shape), box: bounds({ shape }), crack: cracksOf(shape) }));
  const roundings = parts.map(({ shape }, i) => {
    const coordinates = [own(shape).box, boxes[i]].flatMap(({ min, max }) => [...min, ...max]).filter(Number.isFinite);
    return Math.min(FILE_PRECISION * Math.max(0, ...coordinates.map(Math.abs)), MOST_ROUNDING * own(shape).size);
  });
  const paddingOf = (i: number): number => {
    const gap = Math.max(general.clearance ?? 0, book.mostClearance(parts[i]), general.tolerance ?? 2 * roundings[i]);
    return gap / 2 + roundings[i] + (parts[i].meshing?.deflection ?? 0);
  };

  const isWanted = (i: number, j: number): boolean => !isTwoSided || parts[i].isAgainst !== parts[j].isAgainst;

  return meetingBoxes(boxes, paddingOf, isWanted).flatMap(([i, j]) => {
    const [a, b] = [parts[i], parts[j]];
    const size = Math.min(own(a.shape).size, own(b.shape).size);
    // Two parts without end, such as a floor and a wall, have no depth.
    if (size === Number.POSITIVE_INFINITY) return [];
    const rule = book.ruleFor(a, b);
    if (rule) rule.pairs++;
    if (rule?.ignore) return [];
    // A surface is no better known than its cracks are wide.
    const cracks = 2 * (own(a.shape).crack + own(b.shape).crack);
    const rounding = Math.min(Math.max(roundings[i], roundings[j]), MOST_ROUNDING * size) + cracks;
    const tolerance = general.tolerance ?? rounding;
    const clearance = rule?.allowDepth === undefined ? (rule?.clearance ?? general.clearance ?? 0) : 0;
    const depth = Math.max(tolerance, rule?.allowDepth ?? 0);
    return {
      a,
      b,
      rule,
      limits: { rounding, tolerance, depth, clearance, isDefault: general.tolerance === undefined },
    };
  });
}

function cracksOf(shape: Shape): number {
  if (shape instanceof Mesh) return crackWidth(shape);
  return Math.max(...stretchOf(shape)) * innerShapes(shape).reduce((most, each) => Math.max(most, cracksOf(each)), 0);
}
