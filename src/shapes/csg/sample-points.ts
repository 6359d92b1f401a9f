// A point of each connected part of a CSG solid, for the test of whether a part is buried in another solid.
//
// An intersection of convex shapes is connected, so any point of it will do. Convex cutters can enclose an island only
// if they overlap in a ring. Otherwise each part that they leave of a cell holds some stretch of one of its edges.

import type { Core } from '../../convex/core.ts';
import { RayQuery } from '../../convex/result.ts';
import { touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import type { Cell } from '../../geometry/cell.ts';
import { Leaf } from '../../geometry/leaf.ts';
import { Vector } from '../../math/vector.ts';
import { findCrossings } from './crossings.ts';
import { type CsgRegion, isConvex } from './region.ts';
import { Operation, type Primitive } from './tree.ts';

/** Cutters that meet are never apart, however small the cell. So splitting stops at this many regions a primitive. */
const REGIONS_A_PRIMITIVE = 8;
const [FEWEST_REGIONS, MOST_REGIONS] = [32, 2048];

export function findSamplePoints(roots: readonly CsgRegion[], primitiveCount: number): Float64Array {
  const points: number[] = [];
  const queue = [...roots];
  const budget = Math.min(FEWEST_REGIONS + REGIONS_A_PRIMITIVE * primitiveCount, MOST_REGIONS);
  for (const region of queue) {
    const { cell, active } = region;
    const union = active.operands.find((node) => node instanceof Operation);
    // Splitting a lone union multiplies nothing, and so is not limited.
    if (union && (queue.length < budget || active.operands.length === 1)) {
      queue.push(...region.splitBy(union));
      continue;
    }
    const primitives = active.primitives().filter((one) => isConvex(one) || mayMeet(cell, one));
    const cutters = primitives.filter(({ isCutter, subShape }) => isCutter && subShape.core !== null);
    const linked = queue.length < budget ? findLinked(cutters) : undefined;
    if (linked) {
      queue.push(...region.splitBy(linked));
      continue;
    }
    const isConnected = !union && primitives.every(isConvex);
    const starts = isConnected ? [cell.center(new Vector()), ...cornersOf(cell)] : findStarts(cell, primitives);
    for (const point of starts) {
      if (!region.project(point, new Vector().copy(point))) continue;
      points.push(...point.toTuple());
      if (isConnected) break;
    }
  }
  return Float64Array.from(points);
}

function mayMeet(cell: Cell, { subShape: { core, transform }, center, radius }: Primitive): boolean {
  if (core === null) return true;
  const [middle, offset] = [cell.center(new Vector()), new Vector()];
  if (offset.subtract(center, middle).length() > radius + cell.reachFrom(middle, offset).length()) return false;
  const pair = new ConvexPair();
  pair.a = new Leaf().pointsCore(cell.corners, cell.count);
  pair.b = core;
  pair.transform.copy(transform);
  pair.maxDistance = 0;
  return touches(pair);
}

/** A cutter that overlaps two others, as each one in a ring does. Those in the middle of the list are tried first. */
function findLinked(cutters: Primitive[]): Primitive | undefined {
  const [pair, offset] = [new ConvexPair(), new Vector()];
  pair.maxDistance = 0;
  const overlap = (one: Primitive, other: Primitive): boolean => {
    if (one === other || offset.subtract(one.center, other.center).length() > one.radius + other.radius) return false;
    pair.a = one.subShape.core as Core;
    pair.b = other.subShape.core as Core;
    pair.transform.setRelative(one.subShape.transform, other.subShape.transform);
    return touches(pair);
  };
  const middle = cutters.length >> 1;
  return [...cutters.slice(middle), ...cutters.slice(0, middle)].find((one) => {
    let count = 0;
    return cutters.some((other) => overlap(one, other) && ++count > 1);
  });
}

/** A cell's corners, the middle of each stretch of an edge between two crossings, and a point of each shell of a mesh. */
function findStarts(cell: Cell, primitives: Primitive[]): Vector[] {
  const corners = cornersOf(cell);
  const starts = [...corners];
  const edge = new RayQuery();
  for (const [i, corner] of corners.entries()) {
    for (let j = 0; j < i; j++) {
      const length = edge.direction.subtract(corners[j], edge.origin.copy(corner)).length();
      if (!cell.hasEdge(i, j) || !edge.direction.normalize()) continue;
      const along = findCrossings(primitives, edge).map(({ distance }) => distance);
      for (let k = 1; along[k] < length; k++) {
        starts.push(new Vector().addScaled(corner, edge.direction, (along[k - 1] + along[k]) / 2));
      }
    }
  }
  for (const { geometry, transform, core } of primitives.map(({ subShape }) => subShape)) {
    for (let at = 0; core === null && at < geometry.samplePoints.length; at += 3) {
      const point = new Vector().load(geometry.samplePoints, at);
      starts.push(transform.transformPoint(point, point));
    }
  }
  return starts;
}

function cornersOf({ corners, count }: Cell): Vector[] {
  return Array.from({ length: count }, (_, i) => new Vector().load(corners, 3 * i));
}
