// A kernel cannot recurse. But scaling and Minkowski sums distribute, so any built-in convex shape flattens into a sum
// of primitives under linear maps.

import { type Core, Kind } from '../convex/core.ts';
import { type ChildCollider, readPose } from '../geometry/collider.ts';
import type { Shape } from '../geometry/shape.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { ConvexHull } from '../shapes/convex-hull/convex-hull.ts';
import { Minkowski } from '../shapes/minkowski.ts';
import { Rounded } from '../shapes/rounded.ts';
import { Scaled } from '../shapes/scaled.ts';

/** Numbered as in the GPU's shapes.wgsl. Each fits the cube from -1 to 1. */
export const enum Primitive {
  Cube,
  Ball,
  Cylinder,
  Cone,
  Points,
  Field,
}

export interface Term {
  primitive: Primitive;
  /** The columns of the linear map. */
  axes: Vector[];
  hull?: ConvexHull;
}

/** A sharp core: the sum of `offset` and a point of each term. */
export interface Sum {
  offset: Vector;
  terms: Term[];
}

/** A longer sum would round by more than the kernels allow for. */
const MOST_TERMS = 16;

const SOLIDS: Partial<Record<Kind, Primitive>> = {
  [Kind.Box]: Primitive.Cube,
  [Kind.Ellipsoid]: Primitive.Ball,
  [Kind.Cylinder]: Primitive.Cylinder,
  [Kind.Cone]: Primitive.Cone,
};

function diagonal(x: number, y = x, z = x): Vector[] {
  return [new Vector(x, 0, 0), new Vector(0, y, 0), new Vector(0, 0, z)];
}

/** How far a hull reaches from its core's centre along any axis. */
export function hullReach({ core }: ConvexHull): number {
  const { vertices, center } = core as Core;
  const middle = center.toTuple();
  return vertices.reduce((most, coordinate, i) => Math.max(most, Math.abs(coordinate - middle[i % 3])), 0);
}

function mapped({ offset, terms }: Sum, map: (vector: Vector) => Vector): Sum {
  return { offset: map(offset), terms: terms.map((term) => ({ ...term, axes: term.axes.map(map) })) };
}

function flattenScaled({ shape, scale, core }: Scaled): Sum | null {
  const inner = flatten(shape);
  if (!inner) return null;
  // An unevenly stretched radius has become part of the core.
  const { radius } = shape.core as Core;
  if (radius > 0 && core?.radius === 0) inner.terms.push({ primitive: Primitive.Ball, axes: diagonal(radius) });
  const factors = typeof scale === 'number' ? new Vector(scale, scale, scale) : new Vector(...scale);
  return mapped(inner, (vector) => new Vector().multiply(vector, factors));
}

function flattenChild(child: ChildCollider, sign: number): Sum | null {
  const inner = flatten(child.shape);
  if (!inner) return null;
  const transform = new Transform();
  readPose(child, 'child', transform);
  const sum = mapped(inner, (vector) => transform.rotate(new Vector().scale(vector, sign), new Vector()));
  sum.offset.addScaled(sum.offset, transform.origin, sign);
  return sum;
}

function flattenMinkowski({ type, a, b }: Minkowski): Sum | null {
  const [first, second] = [flattenChild(a, 1), flattenChild(b, type === 'minkowskiSum' ? 1 : -1)];
  if (!first || !second || first.terms.length + second.terms.length > MOST_TERMS) return null;
  return { offset: first.offset.add(first.offset, second.offset), terms: [...first.terms, ...second.terms] };
}

/** Null for a shape that the kernels do not cover. */
export function flatten(shape: Shape): Sum | null {
  if (!shape.core) return null;
  const { kind, center, extent, field } = shape.core;
  const offset = new Vector().copy(center);
  const solid = SOLIDS[kind];
  if (solid !== undefined) {
    return { offset: new Vector(), terms: [{ primitive: solid, axes: diagonal(extent.x, extent.y, extent.z) }] };
  }
  if (kind === Kind.Point) return { offset, terms: [] };
  if (kind === Kind.Segment) {
    return { offset, terms: [{ primitive: Primitive.Cube, axes: [extent, new Vector(), new Vector()] }] };
  }
  if (shape instanceof ConvexHull) {
    const primitive = field ? Primitive.Field : Primitive.Points;
    return { offset, terms: [{ primitive, axes: diagonal(hullReach(shape)), hull: shape }] };
  }
  if (shape instanceof Rounded) return flatten(shape.shape);
  if (shape instanceof Scaled) return flattenScaled(shape);
  return shape instanceof Minkowski ? flattenMinkowski(shape) : null;
}
