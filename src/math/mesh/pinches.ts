import { atan2 } from '../elementary.ts';
import { Vector } from '../vector.ts';
import { type Edges, nextSide } from './edges.ts';

/** More triangles than this on one edge are copies of each other, and not worth sorting out. */
const MOST_SIDES = 16;
/** Faces at a smaller angle lie on each other, with no solid between them. */
const COINCIDENT = 1e-9;

/** Where solids touch along an edge, gives each side for its twin the one that bounds the same solid. */
export function pairPinchedSides(vertices: Float64Array, corners: Uint32Array, { twins, shells }: Edges): void {
  const pinches = new Map<string, number[]>();
  for (let side = 0; side < corners.length; side++) {
    if (twins[side] >= 0 || shells[(side / 3) | 0] < 0) continue;
    const [from, to] = [corners[side], corners[nextSide(side)]];
    const edge = from < to ? `${from} ${to}` : `${to} ${from}`;
    if (!pinches.get(edge)?.push(side)) pinches.set(edge, [side]);
  }
  for (const sides of pinches.values()) {
    for (const side of sides.length <= MOST_SIDES ? sides : []) {
      const opposite = sides.filter((other) => corners[other] !== corners[side]);
      if (2 * opposite.length !== sides.length) continue;
      const angles = opposite.map((other) => angleBehind(vertices, corners, side, other));
      twins[side] = opposite[angles.indexOf(Math.min(...angles))];
    }
  }
}

/** The angle from one side's triangle to another's, turning about their edge through what is behind the first. */
function angleBehind(vertices: Float64Array, corners: Uint32Array, side: number, other: number): number {
  const start = new Vector().load(vertices, 3 * corners[side]);
  const [along, mine, theirs] = [nextSide(side), nextSide(nextSide(side)), nextSide(nextSide(other))].map((at) => {
    const corner = new Vector().load(vertices, 3 * corners[at]);
    return corner.subtract(corner, start);
  });
  along.normalize();
  const behind = new Vector().cross(mine, along);
  const angle = atan2(theirs.dot(behind), theirs.dot(mine.cross(along, behind)));
  return angle > COINCIDENT ? angle : angle + 2 * Math.PI;
}
