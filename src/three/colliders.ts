// From trees of objects to colliders in world space.
import type { LOD, Mesh, Object3D } from 'three';
import { IN_RANGE, isCoordinate, readCallback } from '../core/checks.ts';
import { describe, OsculateError, refuse } from '../core/errors.ts';
import type { Quaternion, Shape, Vec3 } from '../index.ts';
import { factor } from '../io/model/placement.ts';
import { drawnCorners, type GeometryOptions, readGeometryOptions } from './geometry.ts';
import { type Instances, instancesOf, readMap } from './instances.ts';
import { type Copy, Library, type Pattern } from './library.ts';
import { updateAncestors, updateMatrix } from './matrices.ts';

/** Options of `collidersFromObject`. */
export interface ObjectOptions extends GeometryOptions {
  /** Return false to leave out an object and all below it. */
  filter?(object: Object3D): boolean;
  /** Takes skinned and morphed meshes in their present pose, and not at rest. */
  posed?: boolean;
}

/** What a collider or a body was made from. */
export interface ObjectSource {
  object: Mesh;
  /** The index within an `InstancedMesh` or a `BatchedMesh`, or -1. */
  instance: number;
}

/** A mesh, or one instance of it, in world space. */
export interface ObjectCollider extends ObjectSource {
  name: string;
  shape: Shape;
  position: Vec3;
  rotation: Quaternion;
}

/** Finds what a tree draws, as often as asked. */
export class TreeReader {
  private readonly library: Library;
  private readonly filter: ObjectOptions['filter'];

  constructor(
    private readonly root: Object3D,
    options: ObjectOptions,
  ) {
    if (!root?.isObject3D) refuse('INVALID_ARGUMENT', 'root', 'an Object3D, such as a scene or gltf.scene', root);
    const settings = readGeometryOptions(options);
    const { posed = false } = options;
    if (typeof posed !== 'boolean') refuse('INVALID_ARGUMENT', 'options.posed', 'true or false', posed);
    this.library = new Library(settings, posed);
    this.filter = readCallback(options.filter, 'options.filter');
  }

  /** Visits each mesh, with its world matrix up to date. */
  read(visit: (mesh: Mesh, instances: Instances) => void): void {
    const descend = (object: Object3D): void => {
      updateMatrix(object);
      if (this.filter && !this.filter(object)) return;
      if (hasTriangles(object)) naming(object, () => visit(object, instancesOf(object, this.library)));
      // The levels of detail are one thing drawn several ways, and the first is the finest.
      const coarser = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
      for (const child of object.children) if (!coarser.includes(child)) descend(child);
    };
    updateAncestors(this.root);
    descend(this.root);
  }
}

/** Wide lines and wireframes are meshes too, but their triangles are laid out on the screen. */
function hasTriangles(object: Object3D): object is Mesh {
  const { isMesh, geometry } = object as Mesh;
  return isMesh && !('isLineSegmentsGeometry' in geometry) && drawnCorners(geometry).count > 0;
}

/** Says in a refusal which object it is about. */
function naming<T>(object: Object3D, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof OsculateError)) throw error;
    const name = object.name ? describe(object.name) : `with id ${object.id}`;
    throw new OsculateError(error.code, `In the mesh ${name}: ${error.message}`, { cause: error });
  }
}

/** Splits an affine map into a pose and a stretched copy of a pattern, which is `likely` if that still fits. */
export function place(
  pattern: Pattern,
  numbers: Float64Array,
  likely?: Copy,
): { copy: Copy; position: Vec3; rotation: Quaternion } | null {
  const map = Array.from(numbers);
  if (!map.every(isCoordinate)) refuse('INVALID_POSE', 'its world matrix', IN_RANGE, map);
  // A scale of zero is the usual way to hide an instance.
  if (map.every((entry, i) => i >= 9 || entry === 0)) return null;
  const { rotation, stretch } = factor(map);
  return { copy: pattern.stretched(stretch, likely), position: [map[9], map[10], map[11]], rotation };
}

/**
 * Makes a collider for each mesh in a tree, visible or not, and for each instance of an `InstancedMesh` or a
 * `BatchedMesh`. They are in world space, with the scale in their shapes. Meshes with the same geometry and scale share a shape.
 */
export function collidersFromObject(root: Object3D, options: ObjectOptions = {}): ObjectCollider[] {
  const colliders: ObjectCollider[] = [];
  const map = new Float64Array(12);
  new TreeReader(root, options).read((object, { numbered, count, matrices, patternOf }) => {
    for (let i = 0; i < count; i++) {
      const pattern = patternOf(i);
      readMap(object, matrices, i, map);
      const placed = pattern && place(pattern, map);
      if (!placed) continue;
      const { copy, position, rotation } = placed;
      colliders.push({ name: object.name, shape: copy.shape, position, rotation, object, instance: numbered ? i : -1 });
    }
  });
  return colliders;
}
