export { type Cache, createCache } from '../solvers/cache.ts';
export { type ClosestPointOptions, closestPoint } from './closest-point.ts';
export { type DistanceOptions, distance } from './distance.ts';
export { bounds, support, supportVertex } from './extremes.ts';
export { type IntersectsOptions, intersects } from './intersects.ts';
export { type PenetrationOptions, penetration } from './penetration.ts';
export { type RaycastOptions, raycast } from './raycast.ts';
export { createBounds, createClosestPoint, createPenetration, createRayHit, createSeparation } from './results.ts';
export { type TraceOptions, trace } from './trace.ts';
