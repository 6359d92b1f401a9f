// Colliders only turn and move, so an object's scale goes into its shape. Objects that agree share the shape.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { type Box, box, type Shape, type Sphere, scaled, sphere } from '../index.ts';
import { type Affine, IDENTITY, isSameStretch, transformGeometry } from '../io/model/placement.ts';
import { type GeometryOptions, shapeFromGeometry, shapeOfTriangles, trianglesOf } from './geometry.ts';

/** How many stretched copies of a shape are kept. A scale that is animated would otherwise fill the memory. */
const COPIES_KEPT = 64;

const diagonal = (x: number, y: number, z: number): Affine => [x, 0, 0, 0, y, 0, 0, 0, z, 0, 0, 0];

/** A pattern's shape under one stretch. */
export interface Copy {
  stretch: Affine;
  shape: Shape;
}

/** One state of a geometry, and the shapes made of it. */
export class Pattern {
  private readonly state: unknown[];
  private readonly shape: Shape;
  private copies: Copy[] = [];

  constructor(
    private readonly geometry: BufferGeometry,
    private readonly options: GeometryOptions,
  ) {
    this.state = stateOf(geometry);
    this.shape = shapeFromGeometry(geometry, options);
  }

  get isCurrent(): boolean {
    return stateOf(this.geometry).every((value, i) => value === this.state[i]);
  }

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
      // No shape is sheared or flattened as it stands, so the vertices are.
      const triangles = transformGeometry(trianglesOf(this.geometry), stretch);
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
  private readonly patterns = new WeakMap<BufferGeometry, Pattern>();

  constructor(private readonly options: GeometryOptions) {}

  patternOf(geometry: BufferGeometry): Pattern {
    const known = this.patterns.get(geometry);
    if (known?.isCurrent) return known;
    const pattern = new Pattern(geometry, this.options);
    this.patterns.set(geometry, pattern);
    return pattern;
  }
}
