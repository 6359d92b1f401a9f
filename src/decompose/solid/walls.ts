// Which shells of an open mesh have an inside: a leaky solid should be filled, but a bowl should stay a bowl.
import type { Topology } from '../../math/mesh/topology.ts';
import { Vector } from '../../math/vector.ts';
import { between, type Polygon } from '../geometry/polygon.ts';
import { NUDGE, sampleSurface } from '../geometry/sampling.ts';
import { Surface } from './surface.ts';
import { solidAngle, Winding } from './winding.ts';

/**
 * A shell encloses something when the winding number just behind it averages more than this. A box that lacks one
 * triangle has about 0.93, and is filled; a box without a lid or a bowl has less, and stays hollow.
 */
const ENCLOSED = 0.9;

/** Enough when its openings are plugged by other shells, as a slat's are by two posts. A flat sheet has 0.5. */
const CUPPED = 0.6;

/** A rim this near to another shell is plugged by it, in a mesh of about unit size. */
const SNUG = 1e-3;

const SHELL_SAMPLES = 48;

interface Shell {
  triangles: Polygon[];
  /** The middles of its open edges. */
  rim: Vector[];
}

/** The winding number of those shells that have an inside: `whole` itself if all do, and null if none does. */
export function findWalls(whole: Winding, topology: Topology): Winding | null {
  const shells = groupShells(whole.surface.triangles, topology);
  const windingOf = (chosen: Shell[]): Winding | null => {
    if (chosen.length === shells.length) return whole;
    return chosen.length > 0 ? new Winding(new Surface(chosen.flatMap(({ triangles }) => triangles))) : null;
  };
  const enclosures = shells.map((shell) => enclosureOf(shell, whole));
  const closed = shells.filter((_, i) => enclosures[i] > ENCLOSED);
  const walls = windingOf(closed);
  if (!walls) return null;
  const plugged = shells.filter(
    ({ rim }, i) => enclosures[i] > CUPPED && enclosures[i] <= ENCLOSED && rim.every((point) => touches(walls, point)),
  );
  return plugged.length > 0 ? windingOf([...closed, ...plugged]) : walls;
}

function groupShells(triangles: Polygon[], { shells, shellStarts, twins }: Topology): Shell[] {
  const groups = new Map(Array.from(shellStarts, (start): [number, Shell] => [start, { triangles: [], rim: [] }]));
  for (const [i, triangle] of triangles.entries()) {
    const shell = groups.get(shells[i]);
    shell?.triangles.push(triangle);
    for (let side = 0; side < 3; side++) {
      if (twins[3 * i + side] < 0) shell?.rim.push(between(triangle[side], triangle[(side + 1) % 3], 0.5));
    }
  }
  return [...groups.values()];
}

/** The mean winding number behind a shell: its own, or the whole mesh's, since it may be a patch of a cracked one. */
function enclosureOf({ triangles }: Shell, whole: Winding): number {
  const behind = sampleSurface(triangles, Math.min(SHELL_SAMPLES, 4 * triangles.length)).map(({ point, normal }) =>
    new Vector().addScaled(point, normal, -NUDGE),
  );
  const own = (point: Vector): number =>
    triangles.reduce((sum, triangle) => sum + solidAngle(triangle, point), 0) / (4 * Math.PI);
  const mean = (winding: (point: Vector) => number): number =>
    behind.reduce((sum, point) => sum + Math.min(1, winding(point)) / behind.length, 0);
  const together = mean((point) => whole.at(point));
  return together > ENCLOSED ? together : Math.max(together, mean(own));
}

function touches(walls: Winding, point: Vector): boolean {
  walls.surface.findNearest(point, 0);
  return walls.surface.distance < SNUG || walls.wraps(point);
}
