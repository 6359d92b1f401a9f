// The static queries of every shape that is not convex, from the answers of its pieces.
import { readLength } from '../base/checks.ts';
import { OsculateError } from '../base/errors.ts';
import { Scratch } from '../base/scratch.ts';
import type { Vec3 } from '../base/types.ts';
import type { Frame } from '../math/frame.ts';
import type { Vector } from '../math/vector.ts';
import type { Engine, Finding, PairQuery } from '../shapes/engine.ts';
import { defineInternal, Shape, type ShapeJSON } from '../shapes/shape.ts';
import { type Assembly, assemblyOf } from './assembly.ts';
import { Couple } from './pairs/couple.ts';
import { LeafPairs } from './pairs/leaf-pairs.ts';
import { isBuried, measurePieces, piecesTouch } from './pairs/pieces.ts';
import { closestPoint, findBounds, raycast } from './single.ts';

/** In roundings: the engine and the convex solvers each allow a few of their own for contact. */
const DOUBT = 16;

const scratch = /* @__PURE__ */ new Scratch(() => new Couple());

/** A negative limit is a depth to beat. */
function startCouple({ a, b, limit, tolerance, method }: PairQuery): Couple {
  const couple = scratch.get();
  couple.limit = Math.max(limit, 0);
  couple.rival = Math.max(-limit, 0);
  couple.askedTolerance = tolerance;
  couple.method = method;
  couple.start(a, b);
  return couple;
}

function intersects(query: PairQuery): boolean {
  const couple = startCouple(query);
  while (couple.next()) if (piecesTouch(couple)) return true;
  return false;
}

/** The least signed distance of any two pieces: in overlap, that of the deepest. */
function distance(query: PairQuery): boolean {
  const couple = startCouple(query);
  const { finding } = query;
  const { found } = couple;
  finding.distance = Number.POSITIVE_INFINITY;
  let least = Number.POSITIVE_INFINITY;
  let partial = false;
  while (couple.next()) {
    if (!measurePieces(couple)) continue;
    least = Math.min(least, found.distance - found.error);
    if (found.distance >= finding.distance) continue;
    report(couple, query.a.frame, finding);
    partial = couple.isPartial;
    couple.limit = Math.max(found.distance, 0);
    couple.rival = Math.max(couple.rival, -found.distance);
  }
  if (finding.distance === Number.POSITIVE_INFINITY) return false;
  finding.error = Math.max(finding.error, finding.distance - least);
  const doubt = DOUBT * couple.noise;
  if (Math.abs(finding.distance) <= finding.error + doubt) {
    if (!settleContact(query, couple.noise)) return false;
    // A lone surface's overlap may be only its own error, which is then the bound on a gap.
    partial &&= assemblyOf(query.a.shape).pieces.length + assemblyOf(query.b.shape).pieces.length > 2;
  }
  // Children or triangles may together sink deeper than any one of them, by no known amount.
  if (partial && finding.distance < -doubt) finding.error = Number.POSITIVE_INFINITY;
  return true;
}

/** Where the error leaves contact in doubt, `intersects` has the last word. Returns whether it is within the limit. */
function settleContact(query: PairQuery, noise: number): boolean {
  const { finding, limit, tolerance, method } = query;
  query.limit = 0;
  query.tolerance = -1;
  query.method = null;
  const touching = intersects(query);
  query.limit = limit;
  query.tolerance = tolerance;
  query.method = method;
  if (touching === finding.distance <= 0) return true;
  const settled = touching ? 0 : Math.min(noise, limit);
  finding.error += Math.abs(settled - finding.distance);
  finding.distance = settled;
  finding.pointB.addScaled(finding.pointA, finding.normal, settled);
  return touching || settled > 0;
}

/** Copies a couple's answer out. `frame` is where shape A is. */
export function report({ a, b, found }: Couple, frame: Frame, out: Finding): void {
  const { normal, pointA } = out;
  out.distance = found.distance;
  out.error = found.error;
  frame.rotate(a.frame.rotate(found.normal, normal), normal);
  frame.toOuter(a.frame.toOuter(found.pointA, pointA), pointA);
  out.pointB.addScaled(pointA, normal, found.distance);
  out.partA = a.part;
  out.partB = b.part;
  out.triangleA = a.body.triangleNumber(found.triangleA);
  out.triangleB = b.body.triangleNumber(found.triangleB);
}

/** The assembly of a shape that is to be part of another, which could not follow it if it changed. */
export function assemblyOfChild(shape: Shape, name: string): Assembly {
  if (!('revision' in shape)) return assemblyOf(shape);
  throw new OsculateError(
    'UNSUPPORTED',
    `${name} is a ${shape.type}, which cannot be part of another shape. Use a mesh, or a collider of its own.`,
  );
}

function scaled(shape: Shape, scale: Vector, json: Shape['toJSON']): Shape {
  const assembly = assemblyOfChild(shape, 'scaled shape');
  const most = Math.max(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
  for (const { body, frame, radius } of assembly.pieces) {
    readLength((body.reach + frame.origin.length() + radius) * most, 'The extent of a scaled shape');
  }
  const even = scale.x === scale.y && scale.y === scale.z;
  return new Derived('scaled', shape, assembly.scaled(scale), json, {
    scale: even ? scale.x : Object.freeze(scale.toTuple()),
  });
}

function rounded(shape: Shape, radius: number, json: Shape['toJSON']): Shape {
  return new Derived('rounded', shape, assemblyOfChild(shape, 'rounded shape').rounded(radius), json, { radius });
}

const engine: Engine = {
  intersects,
  distance,
  // A penetration query comes with a limit of zero.
  penetration: distance,
  raycast,
  closestPoint,
  bounds: findBounds,
  scaled,
  rounded,
};

const kit = { assemblyOf, isBuried, measurePieces, createLeafPairs: (): LeafPairs => new LeafPairs() };

/** What contacts and casts need of the engine. They get it from a shape, so that a bundle without one drops it. */
export type Kit = typeof kit;

/** A shape that is not convex. */
export abstract class ConcaveShape extends Shape {
  /** @internal */
  declare readonly assembly: Assembly;

  /** @internal */
  constructor(assembly: Assembly) {
    super(null, engine);
    defineInternal(this as ConcaveShape, 'assembly', assembly);
  }

  /** @internal */
  get kit(): Kit {
    return kit;
  }
}

/** Another such shape, scaled or rounded. */
export class Derived extends ConcaveShape {
  declare readonly scale?: number | Readonly<Vec3>;
  declare readonly radius?: number;

  /** @internal */
  constructor(
    readonly type: 'scaled' | 'rounded',
    readonly shape: Shape,
    assembly: Assembly,
    private readonly json: Shape['toJSON'],
    amount: Pick<Derived, 'scale' | 'radius'>,
  ) {
    super(assembly);
    Object.freeze(Object.assign(this, amount));
  }

  toJSON(): ShapeJSON {
    return this.json();
  }
}
