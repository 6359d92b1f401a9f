// A hull's support field for the lanes. WebAssembly has no gather, so each cell holds its candidates themselves.

import type { Core } from '../convex/core.ts';
import { toExactRange } from '../math/hull/exact-range.ts';
import { Arcs } from '../math/hull/field/arcs.ts';
import { listCandidates } from '../math/hull/field/candidates.ts';
import type { ConvexHull } from '../shapes/convex-hull/convex-hull.ts';
import type { Heap } from './heap.ts';
import { CellField, VertexField } from './layout.ts';
import { hullReach } from './terms.ts';

const CANDIDATES_PER_CELL = 4;

/** Finer tables lose more to cache misses than they gain by fewer crowded cells. */
const CELLS_PER_VERTEX = 6;

/** Long thin cones cross many cells each. A coarser table keeps its size linear in the vertices. */
const CROSSINGS_PER_VERTEX = 64;

export interface FieldTable {
  /** The address of the first cell. Cells are numbered as in the scalar support field. */
  cells: number;
  side: number;
}

/** Writes the field of the hull as it is when centred and scaled to fit the cube from -1 to 1. */
export function writeField(heap: Heap, shape: ConvexHull): FieldTable {
  const { vertices, faces, sources } = shape.parts.hull;
  const [middle, reach] = [(shape.core as Core).center.toTuple(), hullReach(shape) || 1];
  const unit = vertices.map((coordinate, i) => (coordinate - middle[i % 3]) / reach);
  const [firstVertex, records] = heap.allocate(VertexField.Bytes * sources.length);
  sources.forEach((source, vertex) => {
    const record = VertexField.Bytes * vertex;
    for (let axis = 0; axis < 3; axis++) records.setFloat64(record + 8 * axis, unit[3 * vertex + axis], true);
    records.setUint32(record + VertexField.Source, source, true);
  });

  const points = toExactRange(vertices).scaled;
  const arcs = new Arcs(points, faces);
  const finest = Math.sqrt((CELLS_PER_VERTEX * sources.length) / 2);
  const side = Math.ceil(Math.min(finest, (CROSSINGS_PER_VERTEX * sources.length) / arcs.totalLength));
  const { starts, vertices: candidates } = listCandidates(points, arcs, side);
  const cellCount = starts.length - 1;
  const runLength = (cell: number): number => {
    const count = starts[cell + 1] - starts[cell];
    return count > CANDIDATES_PER_CELL ? Math.ceil(count / CANDIDATES_PER_CELL) : 0;
  };
  let total = cellCount;
  for (let cell = 0; cell < cellCount; cell++) total += runLength(cell);
  const [cells, table] = heap.allocate(CellField.Bytes * total);

  /** Spare places repeat the last candidate. */
  const fill = (offset: number, start: number, end: number): void => {
    for (let i = 0; i < CANDIDATES_PER_CELL; i++) {
      const vertex = candidates[Math.min(start + i, end - 1)];
      const place = offset + 4 * i;
      for (let axis = 0; axis < 3; axis++) table.setFloat32(place + CellField.Y * axis, unit[3 * vertex + axis], true);
      table.setUint32(place + CellField.Vertices, firstVertex + VertexField.Bytes * vertex, true);
    }
  };
  let free = CellField.Bytes * cellCount;
  for (let cell = 0; cell < cellCount; cell++) {
    const offset = CellField.Bytes * cell;
    const end = starts[cell + 1];
    if (runLength(cell) === 0) {
      fill(offset, starts[cell], end);
      continue;
    }
    table.setUint32(offset + CellField.RunStart, cells + free, true);
    for (let next = starts[cell]; next < end; next += CANDIDATES_PER_CELL, free += CellField.Bytes) {
      fill(free, next, end);
    }
    table.setUint32(offset + CellField.RunEnd, cells + free, true);
  }
  return { cells, side };
}
