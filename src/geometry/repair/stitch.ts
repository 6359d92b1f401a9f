// Closes cracks and T-junctions by progressive gap closing (Borodin, Novotni and Klein 2002): open edges are joined at
// a tolerance that grows, so that a crack is closed before any wider feature beside it is in reach.

import { pointBvh } from '../../bvh/splitters.ts';
import { Traversal } from '../../bvh/traversal.ts';
import { gatherPoints } from '../../math/hull/hull.ts';
import { nextSide, numberEdges } from '../../math/mesh/edges.ts';
import { findFaces } from '../../math/mesh/faces.ts';
import { SEAM } from '../../math/mesh/topology.ts';
import { weldExactly, weldNearby } from '../../math/mesh/weld.ts';
import { Vector } from '../../math/vector.ts';

/** The widest crack that is closed, as a part of the mesh's size. */
const WIDEST_CRACK = 2 ** -10;
/** A crack is at least this many times as long as it is wide. Anything rounder is a hole. */
const SLENDER = 4;

/** Welded triangles, each of which is all or part of one that was given. */
export interface Stitched {
  readonly corners: Uint32Array;
  readonly sources: Uint32Array;
  /** The two ends of each edge that only one face has. */
  readonly open: number[];
  /** The vertices that others were merged into by the last step. */
  readonly merged: number[];
  /** The farthest that any of the surface has moved. */
  readonly moved: number;
  /** How many open edges have been closed. */
  readonly closed: number;
}

/** `size` is half the diagonal of the mesh's bounding box. No vertex is added or changed; corners only swap theirs. */
export function stitch(vertices: Float64Array, indices: Uint32Array, size: number, widest = WIDEST_CRACK): Stitched {
  const welded = weldExactly(vertices);
  const corners = indices.map((vertex) => welded[vertex]);
  const sources = new Uint32Array(indices.length / 3).map((_, triangle) => triangle);
  let mesh: Stitched = { corners, sources, open: findOpenEdges(corners), merged: [], moved: 0, closed: 0 };
  const attempt = (step: typeof weldCracks, tolerance: number): void => {
    const next = mesh.open.length > 0 && step(vertices, mesh, tolerance * size);
    mesh = { ...mesh, merged: [] };
    if (!next) return;
    const open = findOpenEdges(next.corners);
    const closed = (mesh.open.length - open.length) / 2;
    if (closed > 0) mesh = { ...next, open, moved: mesh.moved + next.moved, closed: mesh.closed + closed };
  };
  attempt(weldCracks, SEAM);
  attempt(splitJunctions, SEAM);
  const unmoved = mesh;
  for (let tolerance = 4 * SEAM; tolerance <= widest; tolerance *= 4) attempt(weldCracks, tolerance);
  for (let tolerance = 16 * SEAM; tolerance <= widest; tolerance *= 16) attempt(splitJunctions, tolerance);
  // Where most open edges remain they are those of holes, and closing a few is not worth moving the surface.
  return 2 * mesh.open.length <= unmoved.open.length ? mesh : unmoved;
}

type Step = Pick<Stitched, 'corners' | 'sources' | 'moved' | 'merged'> | null;

function findOpenEdges(triangles: Uint32Array): number[] {
  const { corners } = findFaces(triangles);
  const uses = new Uint32Array(corners.length);
  for (const edge of numberEdges(corners)) uses[edge]++;
  const open: number[] = [];
  for (let side = 0; side < corners.length; side++)
    if (uses[side] === 1) open.push(corners[side], corners[nextSide(side)]);
  return open;
}

/** Merges the ends of open edges that are within a tolerance of each other. */
function weldCracks(vertices: Float64Array, { corners, sources, open, merged }: Stitched, tolerance: number): Step {
  const [from, to] = [new Vector(), new Vector()];
  const between = (a: number, b: number): number =>
    to.subtract(to.load(vertices, 3 * b), from.load(vertices, 3 * a)).length();
  const loose = new Set(open.filter((vertex, at) => between(vertex, open[at ^ 1]) >= SLENDER * tolerance));
  // A tolerance near the width of the cracks leaves some vertices merged in two groups, whose edges may all have pairs.
  for (const vertex of merged) loose.add(vertex);
  const welded = new Uint32Array(vertices.length / 3).map((_, vertex) => vertex);
  if (!weldNearby(vertices, Uint32Array.from(loose), tolerance, welded)) return null;
  let moved = 0;
  for (const vertex of loose) moved = Math.max(moved, between(vertex, welded[vertex]));
  const targets = [...loose].flatMap((vertex) => (welded[vertex] === vertex ? [] : [welded[vertex]]));
  return { corners: corners.map((vertex) => welded[vertex]), sources, moved, merged: targets };
}

/** Splits each edge between two ends of open edges, at other such ends that are within a tolerance of it. */
function splitJunctions(vertices: Float64Array, { corners, sources, open }: Stitched, tolerance: number): Step {
  const ends = new Set(open);
  const loose = [...ends];
  const points = gatherPoints(vertices, loose);
  const bvh = pointBvh(points, 0);
  const [traversal, start, along, offset] = [new Traversal(), new Vector(), new Vector(), new Vector()];
  const keyOf = (from: number, to: number): number => from * vertices.length + to;
  const junctions = new Map<number, number[]>();
  let moved = 0;
  traversal.radius = tolerance;
  for (const [side, from] of corners.entries()) {
    const to = corners[nextSide(side)];
    if (!ends.has(from) || !ends.has(to) || junctions.has(keyOf(from, to))) continue;
    const length = along.subtract(along.load(vertices, 3 * to), start.load(vertices, 3 * from)).length();
    if (length < SLENDER * tolerance || !along.normalize()) continue;
    const found: [vertex: number, position: number][] = [];
    traversal.cutoff = length;
    traversal.alongRay(bvh, start, along);
    while (traversal.next()) {
      const vertex = loose[traversal.leaf];
      const position = offset.subtract(offset.load(vertices, 3 * vertex), start).dot(along);
      const distance = offset.addScaled(offset, along, -position).length();
      if (vertex === to || distance > tolerance || Math.min(position, length - position) <= distance) continue;
      found.push([vertex, position]);
      moved = Math.max(moved, distance);
    }
    if (found.length === 0) continue;
    const inOrder = found.sort((a, b) => a[1] - b[1]).map(([vertex]) => vertex);
    junctions.set(keyOf(from, to), inOrder).set(keyOf(to, from), inOrder.toReversed());
  }
  if (junctions.size === 0) return null;

  const [parts, partSources]: number[][] = [[], []];
  for (const [triangle, source] of sources.entries()) {
    const given = corners.subarray(3 * triangle, 3 * triangle + 3);
    if (+ends.has(given[0]) + +ends.has(given[1]) + +ends.has(given[2]) < 2) {
      parts.push(given[0], given[1], given[2]);
      partSources.push(source);
      continue;
    }
    // In a fixed order, so that copies of a face are split alike.
    const [a, b, c] = given.toSorted();
    const split: number[] = [];
    const on = (from: number, to: number): number[] => junctions.get(keyOf(from, to)) ?? [];
    splitTriangle([a, b, c], [on(a, b), on(b, c), on(c, a)], split);
    for (const vertex of given[(given.indexOf(a) + 1) % 3] === b ? split : split.reverse()) parts.push(vertex);
    while (3 * partSources.length < parts.length) partSources.push(source);
  }
  return { corners: Uint32Array.from(parts), sources: Uint32Array.from(partSources), moved, merged: [] };
}

/** Adds to `out` the parts of a triangle that has more vertices along its sides. */
function splitTriangle([a, b, c]: number[], [ab, bc, ca]: number[][], out: number[]): void {
  const half = ab.length >> 1;
  if (ab.length > 0) {
    splitTriangle([a, ab[half], c], [ab.slice(0, half), [], ca], out);
    splitTriangle([ab[half], b, c], [ab.slice(half + 1), bc, []], out);
  } else if (bc.length + ca.length > 0) splitTriangle([b, c, a], [bc, ca, ab], out);
  else out.push(a, b, c);
}
