// The result types that are shared with space, with the plane's vectors. Where space names a triangle, the plane
// names an edge of a polygon or polyline.
import type * as steps from '../core/steps.ts';
import type * as shared from '../core/types.ts';

/** An axis-aligned box. */
export type Bounds = shared.Bounds<shared.Vec2>;
/** Where two shapes are nearest or deepest. */
export type Witness = shared.Witness<shared.Vec2>;
/** The answer of `distance`. */
export type Separation = shared.Separation<shared.Vec2>;
/** The answer of `penetration`. */
export type Penetration = shared.Penetration<shared.Vec2>;

/** The answer of `depenetrate`. */
export type Depenetration = shared.Depenetration<shared.Vec2>;
/** The answer of `timeOfImpact`. */
export type Impact = shared.Impact<shared.Vec2>;
/** The answer of `raycast`. */
export type RayHit = shared.RayHit<shared.Vec2>;
/** The answer of `closestPoint`. */
export type ClosestPoint = shared.ClosestPoint<shared.Vec2>;
/** A patch of contact that shares one normal. */
export type Manifold = shared.Manifold<shared.Vec2>;
/** One point of a `Manifold`. */
export type ManifoldPoint = shared.ManifoldPoint<shared.Vec2>;
/** One probe by a solver, as `trace` gives it. */
export type Step = steps.Step<shared.Vec2>;
