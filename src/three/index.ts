export { collidersFromObject, type ObjectCollider, type ObjectOptions, type ObjectSource } from './colliders.ts';
export { DebugDraw, type DebugDrawOptions } from './debug-draw.ts';
export { type GeometryOptions, geometryFromShape, shapeFromGeometry } from './geometry.ts';
export { type LinkOptions, linkScene, type SceneLink } from './link.ts';
