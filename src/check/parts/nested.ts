// Reaching the meshes within scaled shapes and compounds.
import { type Compound, compound, type Shape, scaled } from '../../index.ts';
import { type Tessellation, tessellationOf } from '../../io/model/tessellation.ts';
import { Mesh } from '../../shapes/mesh/mesh.ts';

export function innerShapes(shape: Shape): Shape[] {
  if (shape.core) return [];
  if (shape.type === 'scaled') return [shape.shape];
  return shape.type === 'compound' ? shape.children.map((child) => child.shape) : [];
}

/** How much a shape stretches its inner ones along each axis. */
export function stretchOf(shape: Shape): number[] {
  const scale = shape.type === 'scaled' ? shape.scale : 1;
  return [0, 1, 2].map((axis) => Math.abs(typeof scale === 'number' ? scale : scale[axis]));
}

/** The shape itself if `inner` is what it holds already. */
function withInnerShapes(shape: Shape, inner: Shape[]): Shape {
  if (innerShapes(shape).every((old, i) => old === inner[i])) return shape;
  if (shape.type === 'scaled') return scaled({ shape: inner[0], scale: shape.scale });
  return compound({ children: (shape as Compound).children.map((child, i) => ({ ...child, shape: inner[i] })) });
}

export function mapMeshes(shape: Shape, replace: (mesh: Mesh) => Shape): Shape {
  if (shape instanceof Mesh) return replace(shape);
  const inner = innerShapes(shape).map((each) => mapMeshes(each, replace));
  return withInnerShapes(shape, inner);
}

export function meshesIn(shape: Shape): Mesh[] {
  return shape instanceof Mesh ? [shape] : innerShapes(shape).flatMap(meshesIn);
}

const POLYHEDRA = new Set<Shape['type']>(['mesh', 'deformableMesh', 'box', 'convexHull', 'heightfield', 'voxels']);

/** Whether a mesh can be the shape exactly. */
export function isPolyhedral(shape: Shape): boolean {
  const inner = innerShapes(shape);
  return inner.length > 0 ? inner.every(isPolyhedral) : POLYHEDRA.has(shape.type);
}

/** That of a shape, or of the coarsest that it holds. */
export function tessellationWithin(shape: Shape): Tessellation | undefined {
  const inner = innerShapes(shape);
  const found = inner.map(tessellationWithin);
  if (!found.some(Boolean)) return tessellationOf(shape);
  const stretch = Math.max(...stretchOf(shape));
  const coarsest = found.reduce((most, next) => Math.max(most, next?.deflection ?? 0), 0);
  const refine = async (deflection: number): Promise<Shape> =>
    withInnerShapes(shape, await Promise.all(inner.map((each, i) => found[i]?.refine(deflection / stretch) ?? each)));
  return { deflection: stretch * coarsest, refine };
}
