import type { Separation } from '../../base/types.ts';
import { queries } from '../../queries/pair-query.ts';
import { createSeparation, writeWitness } from '../../queries/results.ts';
import type { Finding } from '../../shapes/engine.ts';
import type { Collider } from '../../shapes/shape.ts';
import type { LinkPair } from '../description.ts';
import type { Part } from './part.ts';

/** The answer of `robot.clearance`. The first of `links` is A. */
export interface Clearance extends Separation {
  /** Empty when nothing is checked, or nothing is within `maxDistance`. */
  links: LinkPair | [];
}

/**
 * A part and what it must keep clear of, where they were last placed. The gaps are lower bounds on the signed distance,
 * each tighter and dearer than the last. Beyond `limit` they may be Infinity.
 */
export interface Check {
  readonly a: Part;
  /** Null for the obstacles. */
  readonly b: Part | null;
  ballGap(limit: number): number;
  /** Minus Infinity where hulls would not be cheaper than the shapes. */
  hullGap(limit: number): number;
  /** Null beyond `limit`. A negative one is a depth to beat, and minus Infinity asks for any contact, unmeasured. */
  measure(limit: number, tolerance?: number): Clearance | null;
  /** Adds the pairs that are within `margin`. */
  collect(margin: number, found: LinkPair[]): void;
}

export function withLinks(separation: Separation, links: Clearance['links']): Clearance {
  const { distance, error, normal, pointA, pointB, partA, partB, triangleA, triangleB } = separation;
  return { distance, error, normal, pointA, pointB, partA, partB, triangleA, triangleB, links };
}

export function toClearance(found: Finding, links: LinkPair): Clearance {
  const clearance = withLinks(createSeparation(), links);
  clearance.distance = found.distance + 0;
  clearance.error = found.error;
  writeWitness(found, clearance);
  return clearance;
}

/** As `distance`, but the limit may be negative, which spares meshes the search for a depth that cannot win. */
export function findSeparation(a: Collider, b: Collider, limit: number, tolerance: number): Finding | null {
  const query = queries.get().read(a, b);
  query.limit = a.shape.core && b.shape.core ? Math.max(limit, 0) : limit;
  query.tolerance = tolerance;
  return query.distance() ? query.finding : null;
}
