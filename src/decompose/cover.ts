// Cut the solid with planes until each piece's hull is close enough to it, then merge hulls where they stay so.

import type { Work } from '../core/work.ts';
import { ceilLog2, hypot } from '../math/elementary.ts';
import type { Mesh } from '../shapes/mesh/mesh.ts';
import { type Polygon, unflatten } from './geometry/polygon.ts';
import { NUDGE } from './geometry/sampling.ts';
import { mergeParts } from './merge.ts';
import { measureError } from './part.ts';
import { Solid } from './solid/solid.ts';
import { splitSolid } from './split.ts';

export interface Cover {
  /** Each hull's corners, flat. */
  clouds: Float64Array[];
  error: number;
}

/** Splitting may overshoot `maxParts`, by a factor and a few more, since merging takes many cuts back. */
const OVERSHOOT = 2.5;
const SPARE_PIECES = 8;

/** The shares of the time that splitting, and then merging too, typically take. */
const SPLIT_DONE = 0.6;
const MERGE_DONE = 0.95;

export function diagonalOf({ parts }: Mesh): number {
  const [left, bottom, back, right, top, front] = parts.tree.bounds;
  return hypot(right - left, top - bottom, front - back);
}

export function* coverWithHulls(
  mesh: Mesh,
  tolerance: number,
  maxParts: number,
  onShare: (share: number) => void,
): Work<Cover> {
  const corner = mesh.parts.tree.bounds.slice(0, 3);
  if (diagonalOf(mesh) === 0) return { clouds: [corner], error: 0 };
  // Work at about unit size near the origin. Steps of a power of two leave the mesh's own vertices exact.
  const unit = 2 ** ceilLog2(diagonalOf(mesh));
  const origin = corner.map((x) => 4 * unit * Math.trunc(x / (4 * unit)));
  const { vertices, indices } = (mesh.repair ?? mesh).parts;
  const scaled = vertices.map((x, i) => (x - origin[i % 3]) / unit);
  const triangles = trianglesOf(scaled, indices);
  yield;
  const solid = new Solid(triangles, mesh);
  yield;
  const limit = Math.max(tolerance / unit, 10 * NUDGE);
  const mostPieces = maxParts === 1 ? 1 : OVERSHOOT * maxParts + SPARE_PIECES;
  const pieces = yield* splitSolid(solid, limit, mostPieces, (share) => onShare(SPLIT_DONE * share));
  const parts = yield* mergeParts(solid, pieces, limit, maxParts, (share) =>
    onShare(SPLIT_DONE + (MERGE_DONE - SPLIT_DONE) * share),
  );
  return {
    clouds: parts.map(({ hull }) => hull.vertices.map((x, i) => x * unit + origin[i % 3])),
    error: unit * (yield* measureError(solid, parts, limit)),
  };
}

function trianglesOf(vertices: Float64Array, indices: Uint32Array): Polygon[] {
  const points = unflatten(vertices);
  return Array.from({ length: indices.length / 3 }, (_, i) => [
    points[indices[3 * i]],
    points[indices[3 * i + 1]],
    points[indices[3 * i + 2]],
  ]);
}
