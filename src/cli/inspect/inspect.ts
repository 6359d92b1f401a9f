import type { Bounds, Vec3 } from '../../base/types.ts';
import { reportOnMesh } from '../../concave/mesh/report.ts';
import { Mesh } from '../../concave/shapes/mesh.ts';
import { bounds, mesh, type Shape } from '../../index.ts';
import type { AssemblyPart } from '../shared/assembly.ts';
import { isBounded } from '../shared/shapes.ts';
import { toMesh } from '../shared/triangles.ts';

export interface Defects {
  inward: boolean;
  boundaryEdges: number;
  nonManifoldEdges: number;
  miswoundEdges: number;
  zeroAreaTriangles: number;
}

/** What instances have in common. A shape that is not a mesh is described by its `toMesh`. */
interface ShapeFacts {
  type: string;
  triangles: number;
  closed: boolean;
  shells: number;
  /** Null unless it is closed. */
  volume: number | null;
  defects: Defects;
}

export interface InspectedPart extends ShapeFacts {
  name: string;
  file: string;
  bounds: Bounds;
}

/** What `--json` prints. Fields may be added to version 1, but never changed. */
export interface Inspection {
  version: 1;
  unit: string | null;
  /** Of all instances. */
  triangles: number;
  bounds: Bounds;
  parts: InspectedPart[];
}

export function inspectParts(given: AssemblyPart[], unit: string | null): Inspection {
  const known = new Map<Shape, ShapeFacts>();
  const parts = given.map((part) => {
    const facts = known.get(part.shape) ?? factsOf(part.shape);
    known.set(part.shape, facts);
    return { name: part.name, file: part.file, bounds: bounds(part), ...facts };
  });
  const extreme = (end: keyof Bounds): Vec3 =>
    [0, 1, 2].map((axis) => parts.reduce((best, part) => Math[end](best, part.bounds[end][axis]), Math[end]())) as Vec3;
  const triangles = parts.reduce((sum, part) => sum + part.triangles, 0);
  return { version: 1, unit, triangles, bounds: { min: extreme('min'), max: extreme('max') }, parts };
}

const SOUND: Defects = { inward: false, boundaryEdges: 0, nonManifoldEdges: 0, miswoundEdges: 0, zeroAreaTriangles: 0 };

function factsOf(shape: Shape): ShapeFacts {
  const { type } = shape;
  if (!isBounded(shape)) return { type, triangles: 0, closed: false, shells: 0, volume: null, defects: SOUND };
  const { parts, indices } = shape instanceof Mesh ? shape : mesh(toMesh(shape));
  const { closed, shells, volume, boundaryEdges, nonManifoldEdges, miswoundEdges, ...rest } = reportOnMesh(parts);
  const zeroAreaTriangles = rest.collapsedTriangles + rest.flatTriangles;
  const defects = { inward: closed && volume < 0, boundaryEdges, nonManifoldEdges, miswoundEdges, zeroAreaTriangles };
  return { type, triangles: indices.length / 3, closed, shells, volume: closed ? Math.abs(volume) : null, defects };
}
