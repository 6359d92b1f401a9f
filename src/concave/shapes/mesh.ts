import { isList, readObject, readPoints } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { PointList } from '../../base/types.ts';
import { defineInternal, type ShapeJSON } from '../../shapes/shape.ts';
import { assemble } from '../assembly.ts';
import { ConcaveShape } from '../engine.ts';
import { buildMeshParts, MeshBody, type MeshParts } from '../mesh/mesh-body.ts';

/** The argument of `mesh`. */
export interface MeshOptions {
  vertices: PointList;
  /** Three for each triangle, flat or as `[[i, j, k], ...]`. Left out, each three vertices in turn make one. */
  indices?: PointList;
  /** By default, whether the mesh is closed and wound outward. `true` also fills a leaky or inward-wound one. */
  solid?: boolean;
}

/** A triangle mesh: a solid or a surface. */
export class Mesh extends ConcaveShape {
  readonly type = 'mesh';
  /** Flat. The queries read these very arrays, so do not write to them. */
  readonly vertices: Float64Array;
  /** Three for each triangle. */
  readonly indices: Uint32Array;
  /** Whether what is wholly inside the mesh overlaps it. */
  readonly solid: boolean;
  /** @internal */
  declare readonly parts: MeshParts;

  /** @internal */
  constructor(
    parts: MeshParts,
    /** @internal What the caller said, which the JSON repeats. */
    readonly givenSolid?: boolean,
  ) {
    const solid = givenSolid ?? (parts.topology.rim.length === 0 && parts.topology.volume > 0);
    super(assemble(new MeshBody(parts, solid).rigid()));
    this.vertices = parts.vertices;
    this.indices = parts.indices;
    this.solid = solid;
    defineInternal(this as Mesh, 'parts', parts);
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
