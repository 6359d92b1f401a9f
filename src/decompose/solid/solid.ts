import type { Topology } from '../../concave/mesh/topology.ts';
import type { Mesh } from '../../concave/shapes/mesh.ts';
import { Vector } from '../../math/vector.ts';
import type { Polygon } from '../geometry/polygon.ts';
import { sampleSurface } from '../geometry/sampling.ts';
import { Surface } from './surface.ts';
import { solidAngle, Winding } from './winding.ts';

/**
 * An open shell encloses something when the winding number just behind it averages more than this. A box that lacks
 * one triangle has 0.93, and is filled; a box without a lid has 0.87 and a bowl 0.75, and stay hollow.
 */
const ENCLOSED = 0.9;
const SHELL_SAMPLES = 48;

/** A step off a surface that is far above rounding and far below any feature, in a mesh of about unit size. */
export const NUDGE = 1e-9;

/** What is to be covered: the triangles, and the space that they enclose. It is scaled to about unit size. */
export class Solid {
  readonly surface: Surface;
  /** Whether the inside reaches holes in the surface. */
  readonly leaky: boolean;
  /** Whether every triangle has the inside behind it. */
  readonly filled: boolean;
  private readonly winding: Winding | null;

  /** `triangles` are the mesh's, in order, at the working scale. */
  constructor(triangles: Polygon[], { solid, givenSolid, parts: { topology } }: Mesh) {
    const isOpen = topology.rim.length > 0;
    this.surface = new Surface(triangles);
    // A mesh with holes is no solid by default, though it is usually meant as one.
    this.winding = solid || (isOpen && givenSolid !== false) ? new Winding(this.surface) : null;
    const whole = this.winding;
    if (whole && !solid) {
      const shells = groupShells(triangles, topology);
      const walls = shells.flatMap((shell) => (encloses(shell, whole) ? shell : []));
      if (walls.length < shells.flat().length) this.winding = walls.length > 0 ? new Winding(new Surface(walls)) : null;
    }
    this.filled = whole !== null && this.winding === whole;
    this.leaky = isOpen && this.winding !== null;
  }

  contains(point: Vector): boolean {
    return this.winding !== null && Math.abs(this.winding.at(point)) > 0.5;
  }

  /** Negative inside. `guess` is some triangle near the point. */
  signedDistance(point: Vector, guess: number): number {
    this.surface.findNearest(point, guess);
    return this.contains(point) ? -this.surface.distance : this.surface.distance;
  }
}

function groupShells(triangles: Polygon[], { shells, shellStarts }: Topology): Polygon[][] {
  const groups = new Map(Array.from(shellStarts, (start): [number, Polygon[]] => [start, []]));
  for (const [i, triangle] of triangles.entries()) groups.get(shells[i])?.push(triangle);
  return [...groups.values()];
}

/** A shell may enclose space by itself, or together with others, as the patches of a cracked surface do. */
function encloses(shell: Polygon[], whole: Winding): boolean {
  const behind = sampleSurface(shell, Math.min(SHELL_SAMPLES, 4 * shell.length)).map(({ point, normal }) =>
    new Vector().addScaled(point, normal, -NUDGE),
  );
  const own = (point: Vector): number =>
    shell.reduce((sum, triangle) => sum + solidAngle(triangle, point), 0) / (4 * Math.PI);
  const mean = (winding: (point: Vector) => number): number =>
    behind.reduce((sum, point) => sum + Math.min(1, winding(point)), 0) / behind.length;
  return mean((point) => whole.at(point)) > ENCLOSED || mean(own) > ENCLOSED;
}
