// From a pair's measure to its status. A pair passes only if its whole error bound does.
import type { AppliedRule } from '../gate/rules.ts';
import type { Part } from '../parts/part.ts';
import type { CheckedPair, Status } from '../report.ts';
import type { Measure, Question } from './measure.ts';

export interface Limits {
  /** How far rounding in the files may have moved the surfaces. */
  rounding: number;
  /** A gap within this is touching. */
  tolerance: number;
  /** The deepest overlap that is still touching: the tolerance, or what a rule allows. */
  depth: number;
  clearance: number;
  /** Whether no tolerance was given. It then covers the meshing of exact surfaces too. */
  isDefault: boolean;
}

/** Two parts whose bounding boxes are close. */
export interface Candidate {
  a: Part;
  b: Part;
  limits: Limits;
  rule?: AppliedRule;
}

export interface Finding extends Candidate {
  pair: CheckedPair;
}

export interface Verdict {
  /** Null for a pair that is clear. */
  status: Status | null;
  isProved: boolean;
  isThrough?: boolean;
}

export function deflectionOf({ a, b }: Candidate): number {
  return (a.meshing?.deflection ?? 0) + (b.meshing?.deflection ?? 0);
}

/** A gap or a depth that was drawn as exactly its limit must not fail for its rounding. */
const slackOf = ({ rounding, tolerance }: Limits): number => Math.min(rounding, tolerance);

const deepestOf = (limits: Limits): number => limits.depth + slackOf(limits) / 2;

export function questionFor(candidate: Candidate): Question {
  const { limits } = candidate;
  const deflection = deflectionOf(candidate);
  return {
    reach: Math.max(limits.clearance, limits.tolerance) + deflection,
    limit: deepestOf(limits) + deflection,
    passing: deepestOf(limits) + (limits.isDefault ? deflection : -deflection),
    precision: (slackOf(limits) + deflection) / 4,
  };
}

/** `isFinal` says that the parts will not be meshed more finely, so that their deflection is one more rounding. */
export function judge(candidate: Candidate, measure: Measure | null, isFinal: boolean): Verdict {
  if (!measure) return { status: null, isProved: true };
  const { limits } = candidate;
  const { distance: gap, error, crossing } = measure;
  const deflection = deflectionOf(candidate);
  const resolution = isFinal && limits.isDefault ? deflection : 0;
  const doubt = deflection - resolution;
  const deepest = deepestOf(limits);

  // A depth is that of a real point, triangle or child, so only the meshing can have overstated it.
  if (-gap - deflection > deepest) return { status: measure.isBuried ? 'contained' : 'overlapping', isProved: true };
  if (crossing - deflection > deepest) return { status: 'overlapping', isProved: true, isThrough: true };
  // The search leaves an error of its own, of up to half the resolution.
  if (error + doubt - gap > deepest + 1.5 * resolution) return { status: 'overlapping', isProved: false };
  if (gap <= limits.tolerance + resolution) {
    const isSure = isFinal || limits.clearance === 0 || gap + doubt <= Math.max(limits.clearance, limits.tolerance);
    return { status: 'touching', isProved: isSure };
  }

  const wanted =
    limits.clearance - slackOf(limits) - resolution - (isFinal ? Math.min(2 * doubt, limits.tolerance) : 0);
  if (limits.clearance === 0 || gap - error - doubt >= wanted) return { status: null, isProved: true };
  return { status: 'near', isProved: gap + error + doubt < limits.clearance };
}

/** Touching is a fit, unless a clearance was asked for. */
export function isFault(status: Status, { clearance }: Pick<Limits, 'clearance'>): boolean {
  return status !== 'touching' || clearance > 0;
}
