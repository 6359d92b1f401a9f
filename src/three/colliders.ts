// From trees of objects to colliders in world space.
import { type BatchedMesh, type InstancedMesh, type LOD, Matrix4, type Mesh, type Object3D } from 'three';
import { IN_RANGE, isCoordinate } from '../base/checks.ts';
import { describe, OsculateError, refuse } from '../base/errors.ts';
import type { Quaternion, Shape, Vec3 } from '../index.ts';
import { type Affine, factor } from '../io/model/placement.ts';
import { drawnCorners, type GeometryOptions, readGeometryOptions } from './geometry.ts';
import { type Copy, Library, type Pattern } from './library.ts';

/** Options of `collidersFromObject`. */
export interface ObjectOptions extends GeometryOptions {
  /** Return false to leave out an object and all below it. */
  filter?(object: Object3D): boolean;
}

/** What a collider or a body was made from. */
export interface ObjectSource {
  object: Mesh;
  /** The index within an `InstancedMesh`, or -1. */
  instance: number;
}

/** A mesh, or one instance of it, in world space. */
export interface ObjectCollider extends ObjectSource {
  name: string;
  shape: Shape;
  position: Vec3;
  rotation: Quaternion;
}

/** One drawn copy of a mesh, before its scale is split from its pose. */
export interface Placement extends ObjectSource {
  pattern: Pattern;
  map: Affine;
  /** Set once it has been made a collider. */
  copy?: Copy;
}

/** Where an affine map's twelve numbers are among a matrix's sixteen. */
const AFFINE_ELEMENTS = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];

/** Finds what a tree draws and where, as often as asked. */
export class TreeReader {
  private readonly library: Library;
  private readonly filter: ObjectOptions['filter'];
  private readonly matrix = new Matrix4();

  constructor(
    private readonly root: Object3D,
    options: ObjectOptions,
  ) {
    if (!root?.isObject3D) refuse('INVALID_ARGUMENT', 'root', 'an Object3D, such as a scene or gltf.scene', root);
    this.library = new Library(readGeometryOptions(options));
    this.filter = readCallback(options.filter, 'options.filter');
  }

  read(): Placement[] {
    this.root.updateWorldMatrix(true, true);
    const placements: Placement[] = [];
    this.visit(this.root, placements);
    return placements;
  }

  private visit(object: Object3D, placements: Placement[]): void {
    if (this.filter && !this.filter(object)) return;
    if (hasTriangles(object)) naming(object, () => this.place(object, placements));
    // The levels of detail are one thing drawn several ways, and the first is the finest.
    const coarser = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
    for (const child of object.children) if (!coarser.includes(child)) this.visit(child, placements);
  }

  private place(object: Mesh, placements: Placement[]): void {
    if ((object as BatchedMesh).isBatchedMesh) {
      throw new OsculateError('UNSUPPORTED', 'a BatchedMesh is not read. Leave it out with options.filter.');
    }
    const pattern = this.library.patternOf(object.geometry);
    const add = (instance: number, { elements }: Matrix4): void => {
      const map = AFFINE_ELEMENTS.map((i) => elements[i]);
      if (!map.every(isCoordinate)) refuse('INVALID_POSE', 'its world matrix', IN_RANGE, elements);
      // A scale of zero is the usual way to hide an instance.
      if (map.some((entry, i) => i < 9 && entry !== 0)) placements.push({ object, instance, pattern, map });
    };
    const instanced = object as InstancedMesh;
    if (instanced.isInstancedMesh) {
      for (let i = 0; i < instanced.count; i++) {
        instanced.getMatrixAt(i, this.matrix);
        add(i, this.matrix.premultiply(object.matrixWorld));
      }
    } else add(-1, object.matrixWorld);
  }
}

/** Wide lines are meshes too, but their triangles are laid out on the screen. */
function hasTriangles(object: Object3D): object is Mesh {
  return (object as Mesh).isMesh && !('isLineSegments2' in object) && drawnCorners((object as Mesh).geometry).count > 0;
}

/** Says in a refusal which object it is about. */
export function naming<T>(object: Object3D, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof OsculateError)) throw error;
    const name = object.name ? describe(object.name) : `with id ${object.id}`;
    throw new OsculateError(error.code, `In the mesh ${name}: ${error.message}`, { cause: error });
  }
}

export function readCallback<T>(value: T, name: string): T {
  if (value !== undefined && typeof value !== 'function') refuse('INVALID_ARGUMENT', name, 'a function', value);
  return value;
}

/** Keeps the shape of an `earlier` placement of the same pattern, if only the pose has changed since. */
export function colliderAt(placement: Placement, earlier?: Placement): ObjectCollider {
  const { object, instance, pattern, map } = placement;
  const { rotation, stretch } = factor(map);
  placement.copy = naming(object, () => pattern.stretched(stretch, earlier?.copy));
  const { shape } = placement.copy;
  return { name: object.name, shape, position: [map[9], map[10], map[11]], rotation, object, instance };
}

/**
 * Makes a collider for each mesh in a tree, visible or not, and for each instance of an `InstancedMesh`. They are in
 * world space, with the scale in their shapes. Meshes with the same geometry and scale share a shape.
 */
export function collidersFromObject(root: Object3D, options: ObjectOptions = {}): ObjectCollider[] {
  return new TreeReader(root, options).read().map((placement) => colliderAt(placement));
}
