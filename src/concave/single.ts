// The queries about one shape, from the answers of its pieces.
import { Scratch } from '../base/scratch.ts';
import { Vector } from '../math/vector.ts';
import { Finding, type Placed, type RayQuery } from '../shapes/engine.ts';
import type { Shape } from '../shapes/shape.ts';
import { support } from '../shapes/support.ts';
import { type Assembly, assemblyOf, type Piece } from './assembly.ts';
import type { Body } from './bodies/body.ts';
import { ROUNDING } from './walk/box.ts';
import { Descent } from './walk/descent.ts';

/** The sizes of a unit vector's components sum to no more than this when it is an axis after a rounded quarter turn. */
const ALONG_AXIS = 1 + 4 * Number.EPSILON;

/** Steps through the pieces that a descent of their hierarchy leads to, and then through those outside it. */
class Pieces {
  readonly descent = new Descent();
  private assembly!: Assembly;
  private descending = false;
  private rest = 0;

  /** The caller then starts `descent` on the hierarchy, if there is one. */
  start(assembly: Assembly, limit: number): void {
    this.assembly = assembly;
    this.descent.limit = limit;
    this.descending = assembly.hierarchy !== null;
    this.rest = this.descending ? assembly.bounded : 0;
  }

  startNear(assembly: Assembly, point: Vector, limit: number): void {
    this.start(assembly, limit);
    if (assembly.hierarchy) this.descent.nearPoint(assembly.hierarchy, point);
  }

  next(): Piece | null {
    const { pieces } = this.assembly;
    if (this.descending && this.descent.next()) return pieces[this.descent.leaf];
    return this.rest < pieces.length ? pieces[this.rest++] : null;
  }
}

const scratch = /* @__PURE__ */ new Scratch(() => {
  const finding = new Finding();
  const local: RayQuery = { origin: new Vector(), direction: new Vector(), maxDistance: Number.NaN, finding };
  return { pieces: new Pieces(), local, up: new Vector(), sides: new Float64Array(6) };
});

export function raycast(shape: Shape, ray: RayQuery): boolean {
  const { pieces, local } = scratch.get();
  const assembly = assemblyOf(shape);
  const { finding } = ray;
  let hit = false;
  pieces.start(assembly, ray.maxDistance);
  if (assembly.hierarchy) pieces.descent.alongRay(assembly.hierarchy, ray.origin, ray.direction);
  for (let piece = pieces.next(); piece; piece = pieces.next()) {
    const { body, frame } = piece;
    frame.toLocal(ray.origin, local.origin);
    frame.unrotate(ray.direction, local.direction);
    local.maxDistance = pieces.descent.limit;
    if (!(body.refiner ?? body).raycast(local, piece.radius)) continue;
    hit = true;
    pieces.descent.limit = finding.distance = local.finding.distance;
    frame.rotate(local.finding.normal, finding.normal);
    finding.partA = piece.part;
    finding.triangleA = body.triangleNumber(local.finding.triangleA);
  }
  return hit;
}

export function closestPoint(shape: Shape, point: Vector, out: Finding): void {
  const { pieces, local } = scratch.get();
  const { origin, finding: found } = local;
  const assembly = assemblyOf(shape);
  // What is left for a shape with nothing in it.
  out.distance = Number.POSITIVE_INFINITY;
  out.error = 0;
  out.pointA.copy(out.normal.set(0, 0, 0));
  let nearest: Piece | null = null;
  pieces.startNear(assembly, point, out.distance);
  for (let piece = pieces.next(); piece; piece = pieces.next()) {
    const { frame, radius } = piece;
    const body = piece.body.refiner ?? piece.body;
    if (!body.probe(frame.toLocal(point, origin), pieces.descent.limit + radius, found)) continue;
    if (found.distance - radius >= out.distance) continue;
    nearest = piece;
    out.distance = found.distance - radius;
    out.error = Math.max(out.error, found.error + body.error);
    frame.rotate(found.normal, out.normal);
    frame.toOuter(origin.addScaled(found.pointA, found.normal, radius), out.pointA);
    pieces.descent.limit = Math.max(out.distance, 0);
  }
  // The way out of one child is the way out of them all, unless it ends in another.
  if (out.distance < 0 && liesInOther(assembly, out.pointA, nearest)) out.error = Number.POSITIVE_INFINITY;
}

function liesInOther(assembly: Assembly, point: Vector, own: Piece | null): boolean {
  const { pieces, local } = scratch.get();
  const { origin, finding: found } = local;
  const noise = ROUNDING * point.length();
  pieces.startNear(assembly, point, noise);
  for (let piece = pieces.next(); piece; piece = pieces.next()) {
    const { body, frame, radius } = piece;
    const limit = radius + noise + body.noise;
    if (piece !== own && body.probe(frame.toLocal(point, origin), limit, found) && found.distance <= limit) return true;
  }
  return false;
}

export function findBounds({ shape, frame }: Placed, min: Vector, max: Vector): void {
  const { up, sides } = scratch.get();
  const assembly = assemblyOf(shape);
  for (let i = 0; i < 6; i++) {
    const sign = i < 3 ? 1 : -1;
    up.set(i % 3 === 0 ? sign : 0, i % 3 === 1 ? sign : 0, i % 3 === 2 ? sign : 0);
    sides[i] = sign * lowestHeight(assembly, frame.unrotate(up, up));
  }
  min.add(min.load(sides, 0), frame.origin);
  max.add(max.load(sides, 3), frame.origin);
}

function lowestHeight(assembly: Assembly, up: Vector): number {
  const { pieces, local } = scratch.get();
  const { descent } = pieces;
  const { direction, finding: found } = local;
  pieces.start(assembly, Number.POSITIVE_INFINITY);
  if (assembly.hierarchy) descent.fromBelow(assembly.hierarchy, up);
  for (let piece = pieces.next(); piece; piece = pieces.next()) {
    const { body, frame, radius } = piece;
    if (body.isBottomless(frame.unrotate(up, direction))) return Number.NEGATIVE_INFINITY;
    descent.limit = Math.min(descent.limit, floorOf(body, direction, found) - radius + up.dot(frame.origin));
  }
  return descent.limit;
}

/** A height that no point of a body is below, by the quickest means that the body has. */
function floorOf(body: Body, up: Vector, spare: Finding): number {
  const { extremes, envelope, refiner } = body;
  const { x, y, z } = up;
  if (extremes !== null && Math.abs(x) + Math.abs(y) + Math.abs(z) <= ALONG_AXIS) {
    return x * extremes[x < 0 ? 3 : 0] + y * extremes[y < 0 ? 4 : 1] + z * extremes[z < 0 ? 5 : 2];
  }
  if (envelope === null) {
    (refiner ?? body).lowest(up, spare);
    return spare.distance - spare.error;
  }
  support(envelope(), spare.normal.negate(up), spare.pointA);
  return spare.pointA.dot(up);
}
