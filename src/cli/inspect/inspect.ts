import { memoize } from '../../check/collections.ts';
import { innerShapes, stretchOf } from '../../check/parts/nested.ts';
import type { Part } from '../../check/parts/part.ts';
import { mendedFaults, withInside } from '../../check/parts/repair.ts';
import type { Bounds, Vec3 } from '../../core/types.ts';
import { bounds, type Shape } from '../../index.ts';
import { type MeshReport, reportOnMesh } from '../../math/mesh/report.ts';
import { Mesh, repairOf } from '../../shapes/mesh/mesh.ts';

/** As the file has them, before any repair. */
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
  /** Once repaired, as `check` takes it. */
  closed: boolean;
  /** What `check` mends, such as "wound inward". */
  repaired: string[];
  shells: number;
  /** Null unless it is made of closed meshes alone. */
  volume: number | null;
  defects: Defects;
}

export interface InspectedPart extends ShapeFacts {
  name: string;
  id: string;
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

export function inspectParts(given: Part[], unit: string | null): Inspection {
  // Scaled instances are shapes of their own, but share their triangles.
  const reportOf = memoize(reportOnMesh);
  const sharedFacts = memoize((shape: Shape) => factsOf(shape, reportOf));
  const parts = given.map(({ name, id, file, ...part }) => ({
    name,
    id,
    file,
    bounds: bounds(part),
    ...sharedFacts(part.shape),
  }));
  const extreme = (end: keyof Bounds): Vec3 =>
    [0, 1, 2].map((axis) => parts.reduce((best, part) => Math[end](best, part.bounds[end][axis]), Math[end]())) as Vec3;
  const triangles = parts.reduce((sum, part) => sum + part.triangles, 0);
  return { version: 1, unit, triangles, bounds: { min: extreme('min'), max: extreme('max') }, parts };
}

/** The pieces of a shape, each with the factor by which scaling has changed its volume. */
function piecesOf(shape: Shape, factor = 1): { shape: Shape; factor: number }[] {
  const inner = innerShapes(shape);
  if (inner.length === 0) return [{ shape, factor }];
  return inner.flatMap((each) =>
    piecesOf(
      each,
      stretchOf(shape).reduce((product, x) => product * x, factor),
    ),
  );
}

interface MeshFacts extends Pick<ShapeFacts, 'triangles' | 'closed'> {
  volume: number;
  mended: string[];
  report: MeshReport;
}

function meshFacts(shape: Mesh, factor: number, reportOf: typeof reportOnMesh): MeshFacts {
  const { closed, volume } = repairOf(withInside(shape, true));
  const { indices, parts } = shape.source?.original ?? shape;
  return {
    triangles: indices.length / 3,
    closed,
    volume: factor * volume,
    mended: mendedFaults(shape),
    report: reportOf(parts),
  };
}

/** Sums over the meshes that a shape is made of. Its other pieces are exact, and have no triangles to be wrong. */
function factsOf(shape: Shape, reportOf: typeof reportOnMesh): ShapeFacts {
  const pieces = piecesOf(shape);
  const meshes = pieces.flatMap(({ shape, factor }) =>
    shape instanceof Mesh ? meshFacts(shape, factor, reportOf) : [],
  );
  const sum = (count: (report: MeshReport) => number): number =>
    meshes.reduce((total, { report }) => total + count(report), 0);
  const closed = meshes.every((each) => each.closed);
  const hasVolume = closed && meshes.length === pieces.length;
  return {
    type: shape.type,
    triangles: meshes.reduce((total, { triangles }) => total + triangles, 0),
    closed,
    repaired: [...new Set(meshes.flatMap(({ mended }) => mended))],
    shells: sum(({ shells }) => shells) + pieces.length - meshes.length,
    volume: hasVolume ? meshes.reduce((total, { volume }) => total + volume, 0) : null,
    defects: {
      inward: meshes.some(({ report }) => report.closed && report.volume < 0),
      boundaryEdges: sum(({ boundaryEdges }) => boundaryEdges),
      nonManifoldEdges: sum(({ nonManifoldEdges }) => nonManifoldEdges),
      miswoundEdges: sum(({ miswoundEdges }) => miswoundEdges),
      zeroAreaTriangles: sum(({ collapsedTriangles, flatTriangles }) => collapsedTriangles + flatTriangles),
    },
  };
}
