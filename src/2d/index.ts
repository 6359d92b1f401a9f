export type { BroadPhase, BroadPhaseKind, BroadPhaseOptions } from '../broadphase/broad-phase.ts';
export type { Ground, SlideOptions, SlideResult } from '../character/options.ts';
export type { DecomposeOptions } from '../core/decomposition.ts';
export { type ErrorCode, OsculateError } from '../core/errors.ts';
export type { Penalty, PenaltyBody, PenaltyOptions } from '../core/penalty.ts';
export type { PointList, Ray, Vec2, VectorLike } from '../core/types.ts';
export type * from '../world/public.ts';
export { type Decomposition, decompose } from './decompose/decompose.ts';
export type { Collider, ConvexShape, Moving, Pose, Shape, ShapeJSON } from './geometry/shape.ts';
export { type ImpactOptions, timeOfImpact } from './query/cast/time-of-impact.ts';
export { closestPoint } from './query/closest-point.ts';
export { type ContactOptions, contacts } from './query/contact/contacts.ts';
export { type DepenetrateOptions, depenetrate } from './query/depenetrate.ts';
export { type DistanceOptions, distance } from './query/distance.ts';
export { bounds, support, supportVertex } from './query/extremes.ts';
export { type IntersectsOptions, intersects } from './query/intersects.ts';
export { type Cache, createCache } from './query/pair-query.ts';
export { penaltyForce } from './query/penalty-force.ts';
export { type PenetrationOptions, penetration } from './query/penetration.ts';
export { raycast } from './query/raycast.ts';
export {
  createBounds,
  createClosestPoint,
  createImpact,
  createPenetration,
  createRayHit,
  createSeparation,
} from './query/results.ts';
export { type TraceOptions, trace } from './query/trace.ts';
export { createWorld } from './scene/create-world.ts';
export { moveAndSlide } from './scene/move-and-slide.ts';
export { type Body, createBroadPhase, World } from './scene/world.ts';
export { compound } from './shapes/compound.ts';
export { type ConvexHull, convexHull } from './shapes/convex-hull.ts';
export { customConvex } from './shapes/custom-convex.ts';
export { halfSpace } from './shapes/half-space.ts';
export { minkowskiDifference, minkowskiSum } from './shapes/minkowski.ts';
export { polygon } from './shapes/polygon/polygon.ts';
export { type PolylineOptions, polyline } from './shapes/polyline.ts';
export { box, type CapsuleOptions, capsule, circle, ellipse } from './shapes/primitives.ts';
export { shapeFromJSON } from './shapes/registry.ts';
export { rounded } from './shapes/rounded.ts';
export { scaled } from './shapes/scaled.ts';
export type * from './types.ts';
