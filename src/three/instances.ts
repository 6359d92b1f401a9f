// What a mesh draws: itself, or the instances of an InstancedMesh or a BatchedMesh.
import { BackSide, type BatchedMesh, type InstancedMesh, Matrix4, type Mesh } from 'three';
import type { Range } from './geometry.ts';
import type { Library, Pattern } from './library.ts';

export interface Instances {
  /** Whether they are numbered. A plain mesh is one instance, which is not. */
  numbered: boolean;
  count: number;
  /** Sixteen numbers for each, in the mesh's own space. */
  matrices: ArrayLike<number>;
  /** Null where there is nothing, as for an instance that was deleted. */
  patternOf(index: number): Pattern | null;
}

/** three.js has no public way to list a batch's instances. It has kept them in these fields since release 160. */
interface BatchTables {
  _instanceInfo?: BatchInstance[];
  /** Before release 170. */
  _drawInfo?: BatchInstance[];
  /** Before release 166, when each geometry was its own one instance. */
  _active: boolean[];
  _geometryInfo?: Range[];
  /** Before release 170. */
  _drawRanges: Range[];
  _matricesTexture: { image: { data: Float32Array } };
}

interface BatchInstance {
  active: boolean;
  geometryIndex: number;
}

const IDENTITY = /* @__PURE__ */ new Matrix4().elements;

export function instancesOf(mesh: Mesh, library: Library): Instances {
  // What is drawn only from the inside is a room.
  const hollow = [mesh.material].flat().every((material) => material?.side === BackSide);
  if ((mesh as BatchedMesh).isBatchedMesh) return batchedInstances(mesh, library, hollow);
  const pattern = library.patternOf(mesh, hollow);
  const patternOf = (): Pattern => pattern;
  const { isInstancedMesh, count, instanceMatrix } = mesh as InstancedMesh;
  if (isInstancedMesh) return { numbered: true, count, matrices: instanceMatrix.array, patternOf };
  return { numbered: false, count: 1, matrices: IDENTITY, patternOf };
}

function batchedInstances(mesh: Mesh, library: Library, hollow: boolean): Instances {
  const tables = mesh as unknown as BatchTables;
  const ranges = tables._geometryInfo ?? tables._drawRanges;
  const instances =
    tables._instanceInfo ??
    tables._drawInfo ??
    tables._active.map((active, geometryIndex) => ({ active, geometryIndex }));
  const patterns: Pattern[] = [];
  return {
    numbered: true,
    count: instances.length,
    matrices: tables._matricesTexture.image.data,
    patternOf(index: number): Pattern | null {
      const { active, geometryIndex } = instances[index];
      if (!active || ranges[geometryIndex].count < 3) return null;
      patterns[geometryIndex] ??= library.patternOf(mesh, hollow, ranges[geometryIndex]);
      return patterns[geometryIndex];
    },
  };
}

/** Writes an instance's affine map in world space: the images of the three axes, and then of the origin. */
export function readMap(
  { matrixWorld: { elements: world } }: Mesh,
  matrices: ArrayLike<number>,
  index: number,
  out: Float64Array,
): void {
  for (let column = 0, at = 16 * index; column < 12; column += 3, at += 4) {
    const x = matrices[at];
    const y = matrices[at + 1];
    const z = matrices[at + 2];
    out[column] = world[0] * x + world[4] * y + world[8] * z;
    out[column + 1] = world[1] * x + world[5] * y + world[9] * z;
    out[column + 2] = world[2] * x + world[6] * y + world[10] * z;
  }
  out[9] += world[12];
  out[10] += world[13];
  out[11] += world[14];
}
