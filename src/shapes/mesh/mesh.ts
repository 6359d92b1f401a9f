import { isList, readObject, readPoints, readVector } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import { checkStored } from '../../core/stored.ts';
import type { PointList } from '../../core/types.ts';
import { type Repair, repairMesh } from '../../geometry/repair/repair.ts';
import { RepairedMesh } from '../../geometry/repair/repaired-mesh.ts';
import { defineInternal, type ShapeJSON } from '../../geometry/shape.ts';
import { treeOfOne } from '../../geometry/sub-shapes.ts';
import { buildMeshParts, type MeshParts } from '../../geometry/triangle-mesh.ts';
import { LinearMap } from '../../math/linear-map.ts';
import { reverse } from '../../math/mesh/triangles.ts';
import { Vector } from '../../math/vector.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { type BuiltMesh, loadMeshParts, storeMeshParts } from './stored.ts';

/** The argument of `mesh`. */
export interface MeshOptions {
  vertices: PointList;
  /** Three for each triangle, flat or as `[[i, j, k], ...]`. Left out, each three vertices in turn make one. */
  indices?: PointList;
  /**
   * By default, whether the mesh is closed and wound outward. With `true` the inside is what the triangles
   * enclose, even if some are flipped, repeated, split by T-junctions or finely cracked.
   */
  solid?: boolean;
}

/** A triangle mesh: a solid or a surface. */
export class Mesh extends ConcaveShape {
  readonly type = 'mesh';
  /** Flat. The queries read these very arrays, so do not write to them. */
  declare readonly vertices: Float64Array;
  /** Three for each triangle. */
  declare readonly indices: Uint32Array;
  /** Whether what is wholly inside the mesh overlaps it. */
  readonly solid: boolean;
  /** @internal */
  declare readonly parts: MeshParts;
  /** @internal What `solid: true` has mended, if anything. An instance has its original's. */
  declare readonly repair: Repair | null;
  /** @internal For an instance, what it is an instance of. */
  declare readonly source: MeshInstance | null;

  /** @internal */
  constructor(
    source: MeshParts | MeshInstance,
    /** @internal What the caller said, which the JSON repeats. */
    readonly givenSolid?: boolean,
    repair = givenSolid && !('original' in source) ? repairMesh(source) : null,
  ) {
    const isInstance = 'original' in source;
    const solid = isInstance
      ? source.original.solid
      : (givenSolid ?? (source.topology.rim.length === 0 && source.topology.volume > 0));
    super(isInstance ? source.original.tree.mapped(source.map) : treeOfOne(new RepairedMesh(source, solid, repair)));
    defineInternal(this as Mesh, 'source', isInstance ? source : null);
    defineInternal(this as Mesh, 'repair', repair);
    if (isInstance) defineOnDemand(this, source);
    else {
      Object.assign(this, { vertices: source.vertices, indices: source.indices });
      defineInternal(this as Mesh, 'parts', source);
    }
    this.solid = solid;
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    const { type, vertices, indices, givenSolid: solid } = this;
    return {
      type,
      vertices: Array.from(vertices),
      indices: Array.from(indices),
      ...(solid !== undefined && { solid }),
    };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    const { type, vertices, indices, givenSolid: solid, source } = this;
    if (source) return { type, shape: source.original, map: source.map.toArray() };
    return { type, vertices, indices, solid, built: storeMeshParts(this.parts) };
  }
}

/** @internal Another mesh under a linear map. */
export interface MeshInstance {
  readonly original: Mesh;
  readonly map: LinearMap;
}

/** The queries of an instance read the original's arrays, so its own are worked out only if someone asks. */
function defineOnDemand(instance: Mesh, { original, map }: MeshInstance): void {
  const define = <Key extends keyof Mesh>(key: Key, enumerable: boolean, make: () => Mesh[Key]): void => {
    let value: Mesh[Key] | undefined;
    Object.defineProperty(instance, key, { enumerable, get: () => (value ??= make()) });
  };
  define('vertices', true, () => map.applyToPoints(original.vertices));
  define('indices', true, () => (map.mirrors ? Uint32Array.from(reverse(original).indices) : original.indices));
  define('parts', false, () => buildMeshParts(instance.vertices, instance.indices));
}

/** @internal A mesh under a linear map, as a `mesh` that shares its triangles and BVH. */
export function meshInstance(original: Mesh, map: LinearMap): Mesh {
  return new Mesh({ original, map }, original.givenSolid, original.repair);
}

/** @internal What a mesh encloses, and what `solid: true` mended to find that. */
export interface RepairReport extends Pick<Repair, 'flipped' | 'repeated' | 'stitched'> {
  /** Whether it has no hole left, and encloses something. */
  closed: boolean;
  /** Cavities are taken off. Where shells overlap, the overlap counts for each. */
  volume: number;
}

/** @internal */
export function repairOf(shape: Mesh): RepairReport {
  const { source, repair } = shape;
  if (source) {
    const report = repairOf(source.original);
    const [x, y, z] = [new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1)].map((axis) =>
      source.map.apply(axis, axis),
    );
    return { ...report, volume: report.volume * Math.abs(x.cross(x, y).dot(z)) };
  }
  const { rim, volume } = (repair ?? shape).parts.topology;
  const { flipped = 0, repeated = 0, stitched = 0 } = repair ?? {};
  return { closed: rim.length === 0 && volume !== 0, volume: Math.abs(volume), flipped, repeated, stitched };
}

/** @internal Opens what `toRecord` wrote. `built` is left out where its layout is no longer today's. */
export function loadMesh(record: MeshOptions & { built?: BuiltMesh; shape?: unknown; map?: unknown }): Mesh {
  const { built, shape, map } = record;
  if (shape !== undefined) {
    checkStored(shape instanceof Mesh, 'instance');
    return meshInstance(shape, LinearMap.fromArray(readVector(map, 'mesh map', 9)));
  }
  if (!built) return mesh(record);
  const { vertices, indices, solid } = readMesh(record, 'mesh');
  return new Mesh(loadMeshParts(vertices, indices, built), solid);
}

/** @internal Checks and copies the argument of a constructor that takes what `mesh` does. */
export function readMesh(
  options: MeshOptions,
  type: string,
): { vertices: Float64Array; indices: Uint32Array; solid: boolean | undefined } {
  const given = readObject(options, `${type}'s argument`, '{ vertices, indices }');
  const { solid } = given;
  if (solid !== undefined && typeof solid !== 'boolean') {
    refuse('INVALID_SHAPE', `${type} solid`, 'true, false or left out', solid);
  }
  const vertices = readPoints(given.vertices, `${type} vertices`, 3);
  const count = vertices.length / 3;
  if (given.indices !== undefined)
    return { vertices, indices: readIndices(given.indices, `${type} indices`, count), solid };
  if (count % 3 !== 0)
    refuse('INVALID_SHAPE', `Without indices, the count of ${type} vertices`, 'a multiple of 3', count);
  return { vertices, indices: new Uint32Array(count).map((_, i) => i), solid };
}

function readIndices(value: unknown, name: string, vertexCount: number): Uint32Array {
  if (!isList(value) || value.length <= 0) refuse('INVALID_SHAPE', name, 'a list of at least one triangle', value);
  const nested = isList(value[0]);
  if (!nested && value.length % 3 !== 0) refuse('INVALID_SHAPE', `${name}.length`, 'a multiple of 3', value.length);
  const indices = new Uint32Array(nested ? 3 * value.length : value.length);
  for (let i = 0; i < indices.length; i++) {
    const item = nested ? Math.floor(i / 3) : i;
    let index = value[item];
    if (nested) {
      if (!isList(index) || index.length !== 3)
        refuse('INVALID_SHAPE', `${name}[${item}]`, 'an array [i, j, k]', index);
      index = index[i % 3];
    }
    if (typeof index !== 'number' || !Number.isInteger(index) || index < 0 || index >= vertexCount) {
      const place = nested ? `${name}[${item}][${i % 3}]` : `${name}[${i}]`;
      refuse('INVALID_SHAPE', place, `the number of a vertex, from 0 to ${vertexCount - 1}`, index);
    }
    indices[i] = index;
  }
  return indices;
}

/** Makes a triangle mesh. Triangles may come in any order, share vertices or not, and have no area. */
export function mesh(options: MeshOptions): Mesh {
  const { vertices, indices, solid } = readMesh(options, 'mesh');
  return new Mesh(buildMeshParts(vertices, indices), solid);
}
