import { toExactRange } from '../exact-range.ts';
import type { Hull } from '../hull.ts';
import { Arcs } from './arcs.ts';
import { type Candidates, listCandidates } from './candidates.ts';
import { CrowdBuilder } from './crowd-builder.ts';

/**
 * All of a support field but the hull's vertices, as plain data.
 *
 * With `s = |x| + |y| + |z|`, a direction falls in row `floor(side * (1 + (x + y) / s) / 2)` and column
 * `floor(side * (1 + (x - y) / s) / 2)`, each at most `side - 1`; `side` is added to the row when `z < 0`.
 * Cell `row * side + column` has four slots `a b c d`:
 * - if `c <= d`, they are the candidates;
 * - if `c` is `CROWDED`, `a + 65536 * b` is the node of `boxes` from which `searchCrowd` starts;
 * - otherwise `c` candidates start at slot `a + 65536 * b`.
 */
export interface FieldTable {
  side: number;
  /** The cells, the longer lists, then the tree's leaves. 32 bits wide only for over 65,536 vertices. */
  slots: Uint16Array | Uint32Array;
  /** Empty when no cell is crowded. */
  boxes: Float64Array;
}

export const CELL_SLOTS = 4;
export const CROWDED = 1;

/** Finer tables lose more to cache misses than they gain by shorter lists. */
const CELLS_PER_VERTEX = 4;
const FEWEST_CELLS = 512;

/** Searching the tree costs about as much as scanning a list this long. */
const LONGEST_LIST = 48;

/** Long thin cones cross many cells each. A coarser table keeps the work of drawing them linear. */
const CROSSINGS_PER_VERTEX = 16;
const FREE_CROSSINGS = 2 ** 17;

export function buildTable({ vertices, faces }: Hull): FieldTable {
  const vertexCount = vertices.length / 3;
  const points = toExactRange(vertices).scaled;
  const arcs = new Arcs(points, faces);
  const finest = Math.sqrt(Math.max(FEWEST_CELLS, CELLS_PER_VERTEX * vertexCount) / 2);
  const affordable = (FREE_CROSSINGS + CROSSINGS_PER_VERTEX * vertexCount) / arcs.totalLength;
  const side = Math.ceil(Math.min(finest, affordable));
  const candidates = listCandidates(points, arcs, side);
  const members = crowdedVertices(candidates, vertexCount);
  const crowd = members.length > 0 ? new CrowdBuilder(vertices, members, arcs.coneMiddles()) : null;
  return { side, slots: pack(candidates, crowd, vertexCount), boxes: crowd?.boxes ?? new Float64Array(0) };
}

function crowdedVertices({ starts, vertices }: Candidates, vertexCount: number): Uint32Array {
  const isCrowded = new Uint8Array(vertexCount);
  for (let cell = 0; cell + 1 < starts.length; cell++) {
    if (starts[cell + 1] - starts[cell] <= LONGEST_LIST) continue;
    for (let i = starts[cell]; i < starts[cell + 1]; i++) isCrowded[vertices[i]] = 1;
  }
  const members: number[] = [];
  for (let vertex = 0; vertex < vertexCount; vertex++) if (isCrowded[vertex]) members.push(vertex);
  return new Uint32Array(members);
}

function pack({ starts, vertices }: Candidates, crowd: CrowdBuilder | null, vertexCount: number): FieldTable['slots'] {
  const cellCount = starts.length - 1;
  const leaves = crowd?.leaves ?? [];
  const Slots = vertexCount > 2 ** 16 ? Uint32Array : Uint16Array;
  const slots = new Slots(CELL_SLOTS * cellCount + starts[cellCount] + leaves.length);
  let used = CELL_SLOTS * cellCount;
  const redirect = (slot: number, target: number, count: number): void => {
    slots[slot] = target & 0xffff;
    slots[slot + 1] = target >>> 16;
    slots[slot + 2] = count;
  };

  for (let cell = 0; cell < cellCount; cell++) {
    const slot = CELL_SLOTS * cell;
    const start = starts[cell];
    const last = starts[cell + 1] - 1;
    if (last - start < CELL_SLOTS) {
      const third = vertices[Math.min(start + 2, last)];
      slots[slot] = vertices[start];
      slots[slot + 1] = vertices[Math.min(start + 1, last)];
      slots[slot + 2] = Math.min(third, vertices[last]);
      slots[slot + 3] = Math.max(third, vertices[last]);
    } else if (crowd && last - start >= LONGEST_LIST) {
      redirect(slot, crowd.commonNode(vertices.subarray(start, last + 1)), CROWDED);
    } else {
      redirect(slot, used, last - start + 1);
      for (let i = start; i <= last; i++) slots[used++] = vertices[i];
    }
  }
  slots.set(leaves, used);
  return slots.slice(0, used + leaves.length);
}
