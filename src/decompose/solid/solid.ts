import type { Vector } from '../../math/vector.ts';
import type { Mesh } from '../../shapes/mesh/mesh.ts';
import type { Polygon } from '../geometry/polygon.ts';
import { Surface } from './surface.ts';
import { findWalls } from './walls.ts';
import { Winding } from './winding.ts';

/** What is to be covered: the triangles, and the space that they enclose. It is scaled to about unit size. */
export class Solid {
  readonly surface: Surface;
  /** Whether the inside reaches holes in the surface. */
  readonly leaky: boolean;
  /** Whether every triangle has the inside behind it. */
  readonly filled: boolean;
  private readonly winding: Winding | null;

  /** `triangles` are the mesh's, repaired and in order, at the working scale. */
  constructor(triangles: Polygon[], mesh: Mesh) {
    const { solid, givenSolid } = mesh;
    const { topology } = (mesh.repair ?? mesh).parts;
    const isOpen = topology.rim.length > 0;
    this.surface = new Surface(triangles);
    // A mesh with holes is no solid by default, though it is usually meant as one.
    const whole = solid || (isOpen && givenSolid !== false) ? new Winding(this.surface) : null;
    this.winding = whole && !solid ? findWalls(whole, topology) : whole;
    this.filled = whole !== null && this.winding === whole;
    this.leaky = isOpen && this.winding !== null;
  }

  contains(point: Vector): boolean {
    return this.winding?.wraps(point) ?? false;
  }

  /** The distance of a point from the solid if that is over `floor`, or else 0. */
  strayBeyond(point: Vector, floor: number, guess = 0): number {
    this.surface.findNearest(point, guess, floor);
    return this.surface.distance > floor && !this.contains(point) ? this.surface.distance : 0;
  }
}
