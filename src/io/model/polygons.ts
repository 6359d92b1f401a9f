import earcut from 'earcut';
import { Vector } from '../../math/vector.ts';
import { checkLimit } from './faults.ts';
import { Growing } from './growing.ts';

/** Faces as they are read, kept until all their vertices are known. */
export class Polygons {
  readonly corners = new Growing(Uint32Array);
  private readonly ends = new Growing(Uint32Array);
  private closed = 0;

  get count(): number {
    return this.ends.length;
  }

  /** Makes a face of the corners pushed since the last one; there must be three or more. */
  close(): void {
    checkLimit('corners in a polygon', this.corners.length - this.closed);
    this.closed = this.corners.length;
    this.ends.push(this.closed);
    checkLimit('triangles', this.closed - 2 * this.count);
  }

  /** Where the corners of `face` start. */
  start(face: number): number {
    return face === 0 ? 0 : this.ends.items[face - 1];
  }

  /** Splits runs of faces into triangles, keeping their order and winding. */
  triangulate(vertices: Float64Array, runs = [{ first: 0, end: this.count }]): Uint32Array {
    const corners = this.corners.items;
    const [from, to] = [this.start(runs[0].first), this.start(runs[0].end)];
    if (runs.length === 1 && to - from === 3 * (runs[0].end - runs[0].first)) return corners.slice(from, to);
    const triangles = new Growing(Uint32Array);
    for (const { first, end } of runs) {
      for (let face = first; face < end; face++) {
        const ring = corners.subarray(this.start(face), this.start(face + 1));
        const outline = ring.length > 3 ? flatten(vertices, ring) : null;
        if (outline && !isConvex(outline)) for (const corner of splitConcave(outline)) triangles.push(ring[corner]);
        else pushFan(ring, triangles);
      }
    }
    return triangles.view().slice();
  }
}

function pushFan(ring: ArrayLike<number>, triangles: { push(corner: number): unknown }): void {
  for (let i = 2; i < ring.length; i++) {
    triangles.push(ring[0]);
    triangles.push(ring[i - 1]);
    triangles.push(ring[i]);
  }
}

/** Drops the axis that the polygon faces most, leaving `x, y` pairs that run anticlockwise. */
function flatten(vertices: Float64Array, ring: Uint32Array): number[] {
  const origin = new Vector().load(vertices, 3 * ring[0]);
  const [previous, next, area] = [new Vector(), new Vector(), new Vector()];
  for (let i = 1; i < ring.length; i++) {
    next.load(vertices, 3 * ring[i]).subtract(next, origin);
    area.add(area, previous.cross(previous, next));
    previous.copy(next);
  }
  const normal = area.toTuple();
  const sizes = normal.map(Math.abs);
  const facing = sizes.indexOf(Math.max(...sizes));
  const across = (facing + (normal[facing] < 0 ? 2 : 1)) % 3;
  const up = 3 - facing - across;
  const outline: number[] = [];
  for (const corner of ring) outline.push(vertices[3 * corner + across], vertices[3 * corner + up]);
  return outline;
}

/** Twice the signed area of three corners of an outline. */
function turn(outline: number[], a: number, b: number, c: number): number {
  const x = outline[2 * a];
  const y = outline[2 * a + 1];
  return (outline[2 * b] - x) * (outline[2 * c + 1] - y) - (outline[2 * b + 1] - y) * (outline[2 * c] - x);
}

/** The fan is tested too, since a repeated corner hides an inward turn from its neighbours. */
function isConvex(outline: number[]): boolean {
  const count = outline.length / 2;
  for (let i = 0; i < count; i++) {
    const next = (i + 1) % count;
    if (turn(outline, i, next, (i + 2) % count) < 0 || turn(outline, 0, i, next) < 0) return false;
  }
  return true;
}

function splitConcave(outline: number[]): number[] {
  const triangles = earcut(outline);
  let area = 0;
  for (let i = 0; i < triangles.length; i += 3) area += turn(outline, triangles[i], triangles[i + 1], triangles[i + 2]);
  if (area < 0) triangles.reverse();
  sealGaps(triangles, outline.length / 2);
  return triangles;
}

/**
 * Earcut skips corners that lie on a straight edge, which would leave a crack beside the next face and make a closed
 * mesh look open. This finds the loops of edges that no triangle covers, and fills them with triangles of no area.
 */
function sealGaps(triangles: number[], count: number): void {
  if (triangles.length === 3 * (count - 2)) return;
  const uncovered = Array.from({ length: count }, (_, corner) => [(corner + 1) % count]);
  for (let i = 0; i < triangles.length; i++) {
    const from = triangles[i];
    const to = triangles[i % 3 === 2 ? i - 2 : i + 1];
    const match = uncovered[from].indexOf(to);
    if (match >= 0) uncovered[from].splice(match, 1);
    else uncovered[to].push(from);
  }
  for (let start = 0; start < count; start++) {
    // As many edges leave a corner as reach it, so a walk can only get stuck where it started.
    const path = [start];
    const visited = new Map([[start, 0]]);
    for (let next = uncovered[start].pop(); next !== undefined; next = uncovered[next].pop()) {
      const loopStart = visited.get(next);
      if (loopStart !== undefined) {
        const loop = path.splice(loopStart);
        for (const corner of loop) visited.delete(corner);
        pushFan(loop, triangles);
      }
      visited.set(next, path.push(next) - 1);
    }
  }
}
