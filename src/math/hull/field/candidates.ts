import { Vector } from '../../vector.ts';
import type { Arcs } from './arcs.ts';
import { cellCentre, END, Raster } from './raster.ts';

/** For each cell, every vertex whose normal cone meets it: `vertices` from `starts[cell]` up to `starts[cell + 1]`. */
export interface Candidates {
  starts: Uint32Array;
  vertices: Uint32Array;
}

/** A cone meets a cell when one of its borders crosses the cell, or when it holds the whole cell. */
export function listCandidates(points: Float64Array, arcs: Arcs, side: number): Candidates {
  const { first, links } = new Raster(arcs, side);
  const vertexCount = points.length / 3;
  const everyVertex = new Uint32Array(vertexCount).map((_, vertex) => vertex);
  const listedIn = new Int32Array(vertexCount).fill(-1);
  const starts = new Uint32Array(first.length + 1);
  const vertices = new Uint32Array(links.length + 2 * first.length);
  const centre = new Vector();
  let count = 0;
  const list = (vertex: number, cell: number): void => {
    if (listedIn[vertex] !== cell) vertices[count++] = vertex;
    listedIn[vertex] = cell;
  };

  for (let cell = 0; cell < first.length; cell++) {
    // A segment has no faces, so no arc parts the cones of its ends.
    if (vertexCount === 2) for (const end of everyVertex) list(end, cell);
    for (let link = first[cell]; link !== END; link = links[link + 1]) {
      list(arcs.owners[2 * links[link]], cell);
      list(arcs.owners[2 * links[link] + 1], cell);
    }
    // A cone that holds this whole cell also meets its neighbour, which is already listed.
    const neighbour = cell % side === 0 ? cell - side : cell - 1;
    cellCentre(cell, side, centre);
    const holder =
      cell % (side * side) === 0
        ? farthestListed(points, everyVertex, 0, vertexCount, centre)
        : farthestListed(points, vertices, starts[neighbour], starts[neighbour + 1], centre);
    if (listedIn[holder] !== cell && beatsAll(points, holder, vertices, starts[cell], count, centre)) {
      list(holder, cell);
    }
    starts[cell + 1] = count;
  }
  return { starts, vertices };
}

function farthestListed(points: Float64Array, list: Uint32Array, start: number, end: number, along: Vector): number {
  let best = list[start];
  for (let i = start + 1; i < end; i++) if (beats(points, list[i], best, along)) best = list[i];
  return best;
}

function beatsAll(
  points: Float64Array,
  vertex: number,
  list: Uint32Array,
  start: number,
  end: number,
  along: Vector,
): boolean {
  for (let i = start; i < end; i++) if (!beats(points, vertex, list[i], along)) return false;
  return true;
}

/** Subtracting first tells apart vertices that are close together or far from the origin. */
function beats(p: Float64Array, a: number, b: number, { x, y, z }: Vector): boolean {
  return x * (p[3 * a] - p[3 * b]) + y * (p[3 * a + 1] - p[3 * b + 1]) + z * (p[3 * a + 2] - p[3 * b + 2]) > 0;
}
