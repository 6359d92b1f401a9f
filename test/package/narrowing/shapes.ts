// Compiled, never run: `type` must narrow a shape, and must not let another shape's fields through.
import type { Collider, Shape } from 'osculate';
import type * as plane from 'osculate/2d';

export function measure({ shape }: Collider): number {
  if (shape.type === 'sphere') return shape.radius;
  if (shape.type === 'box') return shape.halfExtents[0];
  if (shape.type === 'cone') return shape.halfHeight;
  if (shape.type === 'mesh') return shape.indices.length;
  if (shape.type === 'voxels') return shape.size;
  if (shape.type === 'compound') return measure(shape.children[0]);
  if (shape.type === 'rounded') return shape.radius + measure(shape);
  // @ts-expect-error Only some shapes have a radius.
  return shape.radius;
}

export function measureFlat(shape: plane.Shape): number {
  if (shape.type === 'circle') return shape.radius;
  if (shape.type === 'convexHull') return shape.area;
  if (shape.type === 'polygon') return shape.points.length;
  if (shape.type === 'scaled') return measureFlat(shape.shape);
  // @ts-expect-error Only some shapes have a radius.
  return shape.radius;
}

// @ts-expect-error There is no such shape.
export const misspelt: Shape['type'] = 'spere';
