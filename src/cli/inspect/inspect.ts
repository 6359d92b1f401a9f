import type { Bounds, Vec3 } from '../../base/types.ts';
import { assemblyOf } from '../../concave/assembly.ts';
import { buildMeshParts, MeshBody } from '../../concave/mesh/mesh-body.ts';
import { type MeshReport, reportOnMesh } from '../../concave/mesh/report.ts';
import { bounds, type Shape } from '../../index.ts';
import type { AssemblyPart } from '../shared/assembly.ts';

export interface Defects {
  inward: boolean;
  boundaryEdges: number;
  nonManifoldEdges: number;
  miswoundEdges: number;
  zeroAreaTriangles: number;
}

/** What instances have in common. */
interface ShapeFacts {
  type: string;
  triangles: number;
  closed: boolean;
  shells: number;
  /** Null unless it is made of closed meshes alone. */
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

/** Sums over the meshes that a shape is made of. Its other pieces are exact, and have no triangles to be wrong. */
function factsOf(shape: Shape): ShapeFacts {
  const { pieces } = assemblyOf(shape);
  const meshes = pieces.map(({ body }) => body).filter((body) => body instanceof MeshBody);
  // A scaled mesh keeps only the signs of its volumes, so it is measured afresh.
  const reports = meshes.map((body) =>
    reportOnMesh(shape.type === 'mesh' ? body : buildMeshParts(body.vertices, body.indices)),
  );
  const sum = (count: (report: MeshReport) => number): number =>
    reports.reduce((total, next) => total + count(next), 0);
  const closed = reports.every((report) => report.closed);
  const hasVolume = closed && meshes.length === pieces.length && pieces.every(({ radius }) => radius === 0);
  return {
    type: shape.type,
    triangles: meshes.reduce((total, { indices }) => total + indices.length / 3, 0),
    closed,
    shells: sum(({ shells }) => shells) + pieces.length - meshes.length,
    volume: hasVolume ? sum(({ volume }) => Math.abs(volume)) : null,
    defects: {
      inward: reports.some((report, i) => report.closed && report.volume < 0 && !meshes[i].solid),
      boundaryEdges: sum(({ boundaryEdges }) => boundaryEdges),
      nonManifoldEdges: sum(({ nonManifoldEdges }) => nonManifoldEdges),
      miswoundEdges: sum(({ miswoundEdges }) => miswoundEdges),
      zeroAreaTriangles: sum(({ collapsedTriangles, flatTriangles }) => collapsedTriangles + flatTriangles),
    },
  };
}
