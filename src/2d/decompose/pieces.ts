// An exact convex partition: a triangulation, less the diagonals that no corner needs (Hertel and Mehlhorn 1983).
import earcut from 'earcut';
import { hypot } from '../../math/elementary.ts';
import { type Edges, turn } from '../geometry/edges.ts';

export interface Partition {
  /** Each piece's corners, flat. */
  pieces: Float64Array[];
  /** The pairs of pieces that share a diagonal. */
  neighbours: [number, number][];
}

export function partition({ points, chains }: Edges): Partition {
  let start = 0;
  const holes = chains.slice(0, -1).map(({ numbers }) => {
    start += numbers.length;
    return start;
  });
  // Side `i` of the triangles leaves the point `from[i]`. The triangles go anticlockwise, as the outline does.
  const from = earcut(points, holes);
  const next = from.map((_, side) => (side % 3 === 2 ? side - 2 : side + 1));
  const previous = from.map((_, side) => (side % 3 === 0 ? side + 2 : side - 1));
  const pieceOf = from.map(() => -1);
  const kept: [number, number][] = [];
  const removed = new Set<number>();
  const staysConvex = (side: number, twin: number): boolean =>
    turn(points, from[previous[side]], from[side], from[next[next[twin]]]) >= 0;
  const splice = (side: number, twin: number): void => {
    next[previous[side]] = next[twin];
    previous[next[twin]] = previous[side];
    removed.add(side);
  };
  for (const [side, twin] of diagonals(points, from, next)) {
    if (staysConvex(side, twin) && staysConvex(twin, side)) {
      splice(side, twin);
      splice(twin, side);
    } else kept.push([side, twin]);
  }

  const pieces: Float64Array[] = [];
  for (let first = 0; first < from.length; first++) {
    if (removed.has(first) || pieceOf[first] >= 0) continue;
    const corners: number[] = [];
    for (let side = first; pieceOf[side] < 0; side = next[side]) {
      pieceOf[side] = pieces.length;
      corners.push(points[2 * from[side]], points[2 * from[side] + 1]);
    }
    pieces.push(Float64Array.from(corners));
  }
  return { pieces, neighbours: kept.map(([side, twin]) => [pieceOf[side], pieceOf[twin]]) };
}

/** The sides that two triangles share, longest first: removing those leaves the plumper pieces. */
function diagonals(points: Float64Array, from: number[], next: number[]): [number, number][] {
  const count = points.length / 2;
  const sides = new Map(from.map((point, side) => [point * count + from[next[side]], side]));
  const length = ([side, twin]: [number, number]): number =>
    hypot(points[2 * from[side]] - points[2 * from[twin]], points[2 * from[side] + 1] - points[2 * from[twin] + 1]);
  return from
    .map((point, side): [number, number] => [side, sides.get(from[next[side]] * count + point) ?? -1])
    .filter(([side, twin]) => twin > side)
    .sort((first, second) => length(second) - length(first));
}
