// What a check finds, as plain data.
import { refuse } from '../core/errors.ts';
import type { Vec3 } from '../core/types.ts';

/** @internal From the worst to the mildest. */
export const STATUSES: readonly Status[] = ['contained', 'overlapping', 'touching', 'near'];

/** `touching` is within the tolerance of zero, and `near` is apart but closer than the clearance. */
export type Status = 'contained' | 'overlapping' | 'touching' | 'near';

/** How a pair compares with the baseline. */
export type Change = 'new' | 'worse' | 'same';

/** Two parts that overlap, touch or come too close. */
export interface CheckedPair {
  /** The parts' names, made unique. */
  a: string;
  b: string;
  /** The parts' ids in their files. */
  idA: string;
  idB: string;
  status: Status;
  /** Whether the pair breaks the tolerance, the clearance or its rule. */
  fault: boolean;
  /** Negative in overlap. */
  distance: number;
  /** Bounds `distance`, the meshing of exact surfaces included. Null where there is no bound. */
  error: number | null;
  normal: Vec3;
  pointA: Vec3;
  pointB: Vec3;
  /** A fault only because `distance ± error` straddles the limit. */
  unproved?: true;
  /** The depth is within the limit only because the parts are thin: they cut through each other. */
  through?: true;
  /** It would be a fault but for its rule. */
  allowed?: true;
  /** The index of its rule among the report's `rules`. */
  rule?: number;
  /** Shared by like pairs: those of like parts that read the same. */
  group?: number;
  /** With a baseline. */
  change?: Change;
}

/** What a rule or an ignore pattern did. */
export interface RuleUse {
  /** The rule in words. */
  text: string;
  /** Whether it skips its pairs. */
  ignore: boolean;
  /** How many pairs it decided, of those whose bounding boxes are close. */
  pairs: number;
}

/** The result of `check`, and what `osculate check --json` prints. Version 1 may gain fields, but never changes one. */
export interface Report {
  version: 1;
  unit: string | null;
  parts: number;
  clearance: number | null;
  /** Null where each pair had its default. */
  tolerance: number | null;
  /** Whether convex hulls were checked in place of the parts. */
  hull: boolean;
  /** How many faults count: all of them, or with a baseline those that are new or worse. */
  failures: number;
  /** The worst first. */
  pairs: CheckedPair[];
  /** With a baseline: its faults that have gone. */
  fixed?: CheckedPair[];
  rules: RuleUse[];
  warnings: string[];
}

/** @internal Whether a pair fails the check. */
export function isFailure({ fault = false, change }: Partial<Pick<CheckedPair, 'fault' | 'change'>>): boolean {
  return fault && change !== 'same';
}

/** @internal Where a pair is nearest or deepest. */
export function placeOf({ pointA, pointB }: Pick<CheckedPair, 'pointA' | 'pointB'>): Vec3 {
  return pointA.map((x, axis) => (x + pointB[axis]) / 2) as Vec3;
}

/** @internal The pairs that fail a report, which a caller has handed back. */
export function failuresOf(report: Report): CheckedPair[] {
  if (!Array.isArray(report?.pairs) || !Array.isArray(report.rules)) {
    refuse('INVALID_ARGUMENT', 'report', 'the result of check, once awaited', report);
  }
  return report.pairs.filter(isFailure);
}
