// The way into the shapes that are not convex. Only types are imported from them, so that a bundle without such a
// shape holds none of their code: each brings its tools along.
import type { Assembly, Piece } from '../concave/assembly.ts';
import { Form } from '../concave/bodies/body.ts';
import type { HalfSpaceBody } from '../concave/bodies/half-space-body.ts';
import type { ConcaveShape, Kit } from '../concave/engine.ts';
import type { Vector } from '../math/vector.ts';
import { Core, Kind } from '../shapes/core.ts';
import type { Shape } from '../shapes/shape.ts';

/** Stands for a half-space in a `LeafPair`. */
export const ON_PLANE = /* @__PURE__ */ new Core(Kind.Point);

/** For two shapes that are not both convex. */
export function kitOf(a: Shape, b: Shape): Kit {
  return ((a.core === null ? a : b) as ConcaveShape).kit;
}

/** The outward normal of a piece that is a half-space. */
export function planeOf({ body }: Piece): Vector | null {
  return body.form === Form.HalfSpace ? (body as HalfSpaceBody).normal : null;
}

/** What any piece of a shape may be. */
export const enum Trait {
  /** Known only by distances. */
  Implicit = 1,
  /** A solid whose leaves cover only its boundary. */
  HiddenInside = 2,
}

/** A compound may have very many pieces, so they are looked through once. */
const knownTraits = /* @__PURE__ */ new WeakMap<Assembly, number>();

export function traitsOf(assembly: Assembly): number {
  let traits = knownTraits.get(assembly);
  if (traits === undefined) {
    traits = 0;
    for (const { body } of assembly.pieces) {
      if (body.form === Form.Implicit || body.refiner) traits |= Trait.Implicit;
      if (body.solid && body.form !== Form.Convex) traits |= Trait.HiddenInside;
    }
    knownTraits.set(assembly, traits);
  }
  return traits;
}
