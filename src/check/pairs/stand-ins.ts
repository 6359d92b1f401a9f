// Shapes that stand in for a part, to answer what it cannot answer itself.
import { type Shape, toMesh } from '../../index.ts';
import { innerShapes, isPolyhedral, mapMeshes } from '../parts/nested.ts';
import { sizeOf } from '../parts/part.ts';
import { withInside } from '../parts/repair.ts';

const isOfType = (shape: Shape, type: Shape['type']): boolean =>
  shape.type === type || (shape.type === 'scaled' && innerShapes(shape).some((inner) => isOfType(inner, type)));

/** A solid mesh, scaled or not, without its inside. Any other shape is returned as it is. */
export function surfaceOf(shape: Shape): Shape {
  return isOfType(shape, 'mesh') ? mapMeshes(shape, (each) => (each.solid ? withInside(each, false) : each)) : shape;
}

/** A curved shape is not meshed more finely than this share of its size. */
const FINEST = 1e-4;

/** A compound as one solid mesh within `deflection`, or null if it cannot be. Any other shape is returned as it is. */
export function asOneSolid(shape: Shape, deflection: number): { shape: Shape; deflection: number } | null {
  if (!isOfType(shape, 'compound')) return { shape, deflection: 0 };
  const [size, isExact] = [sizeOf(shape), isPolyhedral(shape)];
  if (!Number.isFinite(size)) return null;
  const tolerance = Math.max(deflection, FINEST * size);
  const triangles = toMesh(shape, { tolerance });
  return triangles.solid ? { shape: withInside(triangles, true), deflection: isExact ? 0 : tolerance } : null;
}
