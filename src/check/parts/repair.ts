// Decides which meshes are solids. `check`, `inspect` and a robot's obstacles all go by this.
import { Mesh, meshInstance, repairOf } from '../../shapes/mesh/mesh.ts';

const twins = [/* @__PURE__ */ new WeakMap<Mesh, Mesh>(), /* @__PURE__ */ new WeakMap<Mesh, Mesh>()];

/** The same triangles as a repaired solid, or as a surface. Instances go on sharing theirs. */
export function withInside(shape: Mesh, solid: boolean): Mesh {
  if (shape.givenSolid === solid) return shape;
  const { source } = shape;
  const known = twins[Number(solid)];
  const twin =
    known.get(shape) ??
    (source ? meshInstance(withInside(source.original, solid), source.map) : new Mesh(shape.parts, solid));
  known.set(shape, twin);
  return twin;
}

/** Whether a mesh is only a surface because it has holes that no repair closes. */
export function isOpen(shape: Mesh): boolean {
  return shape.givenSolid === undefined && !repairOf(withInside(shape, true)).closed;
}

/** A solid if its triangles enclose something, or if holes are to be `filled`. A mesh that states `solid` keeps it. */
export function repaired(shape: Mesh, filled = false): Mesh {
  if (shape.givenSolid !== undefined || (isOpen(shape) && !filled)) return shape;
  const solid = withInside(shape, true);
  return shape.solid && !solid.repair ? shape : solid;
}

/** What was wrong with a repaired mesh, such as "wound inward". */
export function mendedFaults(shape: Mesh): string[] {
  const { flipped, repeated, stitched } = repairOf(shape);
  const isInward = flipped === (shape.source?.original ?? shape).indices.length / 3;
  return [
    ...(flipped > 0 ? [isInward ? 'wound inward' : 'flipped faces'] : []),
    ...(repeated > 0 ? ['repeated faces'] : []),
    ...(stitched > 0 ? ['cracks'] : []),
  ];
}

/** How far closing its cracks has moved a mesh's surface. */
export function crackWidth({ repair, source }: Mesh): number {
  return (repair?.moved ?? 0) * (source?.map.greatestFactor ?? 1);
}
