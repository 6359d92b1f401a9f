// Colliders only turn and move, so an object's scale goes into its shape. Objects that agree share the shape.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh } from 'three';
import { type Box, box, type Shape, type Sphere, scaled, sphere } from '../index.ts';
import type { Geometry } from '../io/model/model.ts';
import { type Affine, IDENTITY, isSameStretch, transformGeometry } from '../io/model/placement.ts';
import { LinearMap } from '../math/linear-map.ts';
import { type Mesh as MeshShape, meshInstance } from '../shapes/mesh/mesh.ts';
import {
  type GeometryOptions,
  type Range,
  shapeFromGeometry,
  shapeOfTriangles,
  trianglesOf,
  trianglesWithin,
} from './geometry.ts';
import { isPosable, posedVertices, updatePose } from './posed.ts';

/** How many stretched copies of a shape are kept. A scale that is animated would otherwise fill the memory. */
const COPIES_KEPT = 64;

/** Of the greatest factor: a stretch with a factor this small has no inverse to speak of. */
const FLAT = 1e-9;

const diagonal = (x: number, y: number, z: number): Affine => [x, 0, 0, 0, y, 0, 0, 0, z, 0, 0, 0];

/** A pattern's shape under one stretch. */
export interface Copy {
  stretch: Affine;
  shape: Shape;
}

/** One state of a geometry, and the shapes made of it. */
export class Pattern {
  private copies: Copy[] = [];

  /** `state` is what the triangles depend on, and `triangles` reads them again while it holds. */
  constructor(
    readonly state: unknown[],
    private readonly shape: Shape,
    private readonly triangles: () => Geometry,
    private readonly options: GeometryOptions,
  ) {}

  /** `likely` is tried first, and need not be among the copies that are still kept. */
  stretched(stretch: Affine, likely?: Copy): Copy {
    if (likely && isSameStretch(likely.stretch, stretch)) return likely;
    if (isSameStretch(stretch, IDENTITY)) return { stretch: IDENTITY, shape: this.shape };
    const known = this.copies.find((copy) => isSameStretch(copy.stretch, stretch));
    if (known) return known;
    this.copies = [{ stretch, shape: this.stretch(stretch) }, ...this.copies.slice(0, COPIES_KEPT - 1)];
    return this.copies[0];
  }

  private stretch(stretch: Affine): Shape {
    const { shape, options } = this;
    const scale = [stretch[0], stretch[4], stretch[8]] as const;
    if (scale.includes(0) || !isSameStretch(stretch, diagonal(...scale))) {
      const isFlat = scale.some((factor) => Math.abs(factor) <= FLAT * Math.max(...stretch.map(Math.abs)));
      if (shape.type === 'mesh' && !isFlat) return meshInstance(shape as MeshShape, LinearMap.fromArray(stretch));
      // No other shape is sheared as it stands, and none is flattened, so the vertices are.
      const triangles = transformGeometry(this.triangles(), stretch);
      return shapeOfTriangles(triangles, { ...options, as: shape.core ? 'hull' : 'mesh' });
    }
    if (shape.type === 'box') {
      return box({ halfExtents: (shape as Box).halfExtents.map((half, axis) => half * Math.abs(scale[axis])) });
    }
    const [factor] = scale;
    if (!isSameStretch(stretch, diagonal(factor, factor, factor))) return scaled({ shape, scale });
    if (shape.type === 'sphere') return sphere({ radius: (shape as Sphere).radius * factor });
    return scaled({ shape, scale: factor });
  }
}

/** What changes when a geometry is edited, provided that `needsUpdate` is set as drawing it requires. */
function stateOf({ attributes: { position }, index, drawRange }: BufferGeometry): unknown[] {
  const { version } = (position as InterleavedBufferAttribute).data ?? (position as BufferAttribute);
  return [position, version, index, index?.version, drawRange.start, drawRange.count];
}

/** Keeps the pattern of each geometry, until the geometry changes. */
export class Library {
  /** By what they belong to: a geometry, a posed mesh, or a range of a batch. */
  private readonly solids = new WeakMap<object, Pattern>();
  private readonly hollows = new WeakMap<object, Pattern>();

  constructor(
    private readonly options: GeometryOptions,
    private readonly posed: boolean,
  ) {}

  /** `hollow` is only the default, which `options.solid` overrides. */
  patternOf(mesh: Mesh, hollow: boolean, range?: Range): Pattern {
    const { geometry } = mesh;
    const isPosed = this.posed && isPosable(mesh);
    const owner = range ?? (isPosed ? mesh : geometry);
    const state = [...stateOf(geometry), range?.start, range?.count, ...(isPosed ? updatePose(mesh) : [])];
    const patterns = hollow ? this.hollows : this.solids;
    const known = patterns.get(owner);
    if (known?.state.length === state.length && state.every((value, i) => value === known.state[i])) return known;

    const options = hollow ? { ...this.options, solid: this.options.solid ?? false } : this.options;
    const triangles = (): Geometry =>
      range
        ? trianglesWithin(geometry, range)
        : { ...trianglesOf(geometry), ...(isPosed && { vertices: posedVertices(mesh) }) };
    const shape = owner === geometry ? shapeFromGeometry(geometry, options) : shapeOfTriangles(triangles(), options);
    const pattern = new Pattern(state, shape, triangles, options);
    patterns.set(owner, pattern);
    return pattern;
  }
}
