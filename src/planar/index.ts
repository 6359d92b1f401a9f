export type { DecomposeOptions } from '../base/decomposition.ts';
export { type ErrorCode, OsculateError } from '../base/errors.ts';
export type { Penalty, PenaltyBody, PenaltyOptions } from '../base/penalty.ts';
export type { PointList, Ray, Vec2, VectorLike } from '../base/types.ts';
export type { BroadPhase, BroadPhaseKind, BroadPhaseOptions } from '../broad/broad-phase.ts';
export type * from '../world/public.ts';
export { compound, halfSpace, type PolylineOptions, polygon, polyline } from './concave/constructors.ts';
export { type Decomposition, decompose } from './decompose/decompose.ts';
export { shapeFromJSON } from './formats/json.ts';
export { type ContactOptions, contacts } from './motion/contacts.ts';
export { penaltyForce } from './motion/penalty.ts';
export { type ImpactOptions, timeOfImpact } from './motion/time-of-impact.ts';
export { type DistanceOptions, distance } from './queries/distance.ts';
export { type Cache, createCache } from './queries/options.ts';
export { type IntersectsOptions, intersects, type PenetrationOptions, penetration } from './queries/overlap.ts';
export {
  createBounds,
  createClosestPoint,
  createImpact,
  createPenetration,
  createRayHit,
  createSeparation,
} from './queries/results.ts';
export { bounds, closestPoint, raycast, support, supportVertex } from './queries/single.ts';
export { type TraceOptions, trace } from './queries/trace.ts';
export { moveAndSlide } from './scene/move-and-slide.ts';
export { type Body, createBroadPhase, World } from './scene/world.ts';
export { type ConvexHull, convexHull } from './shapes/convex-hull.ts';
export { customConvex } from './shapes/custom.ts';
export { minkowskiDifference, minkowskiSum } from './shapes/minkowski.ts';
export { rounded, scaled } from './shapes/modifiers.ts';
export { box, type CapsuleOptions, capsule, circle, ellipse } from './shapes/primitives.ts';
export type { Collider, ConvexShape, Moving, Pose, Shape, ShapeJSON } from './shapes/shape.ts';
export type * from './types.ts';
