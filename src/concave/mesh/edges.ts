// Matching the edges of triangles. Side `3 * t + i` runs from corner i of triangle t to the next corner.
import { mix, tableSize } from './weld.ts';

export interface Edges {
  /** For each side, the one that runs the other way; -1 where there is no such one, or no telling which. */
  readonly twins: Int32Array;
  /** The mesh's rim: a start and an end vertex for each side that no opposite one cancels. */
  readonly rim: Uint32Array;
  /** For each triangle, the first one of its shell; -1 if welding has collapsed it. */
  readonly shells: Int32Array;
  /** Edges of one triangle; of more than two; and of two that run the same way. */
  readonly boundary: number;
  readonly nonManifold: number;
  readonly miswound: number;
}

export function nextSide(side: number): number {
  return side % 3 === 2 ? side - 2 : side + 1;
}

/** `corners` holds three welded vertices for each triangle. */
export function matchEdges(corners: Uint32Array): Edges {
  const twins = new Int32Array(corners.length).fill(-1);
  const shells = new Int32Array(corners.length / 3);
  // An edge is known by its first side, where its sides are counted: all, and those with it less those against it.
  const table = new Int32Array(tableSize(corners.length)).fill(-1);
  const uses = new Uint8Array(corners.length);
  const excess = new Int32Array(corners.length);
  for (let triangle = 0; triangle < shells.length; triangle++) {
    const at = 3 * triangle;
    const collapsed =
      corners[at] === corners[at + 1] || corners[at + 1] === corners[at + 2] || corners[at + 2] === corners[at];
    shells[triangle] = collapsed ? -1 : triangle;
    for (let side = at; side < at + 3 && !collapsed; side++) {
      const first = findEdge(table, corners, side);
      uses[first] = Math.min(3, uses[first] + 1);
      excess[first] += corners[first] === corners[side] ? 1 : -1;
      if (first === side) continue;
      twins[first] = side;
      const mine = findShell(shells, triangle);
      const theirs = findShell(shells, (first / 3) | 0);
      shells[Math.max(mine, theirs)] = Math.min(mine, theirs);
    }
  }
  for (let triangle = 0; triangle < shells.length; triangle++) {
    if (shells[triangle] >= 0) shells[triangle] = shells[shells[triangle]];
  }
  return { twins, shells, ...settleEdges(corners, uses, excess, twins) };
}

/** The first side that was seen of this side's edge, which may be itself. */
function findEdge(table: Int32Array, corners: Uint32Array, side: number): number {
  const from = corners[side];
  const to = corners[nextSide(side)];
  const mask = table.length - 1;
  let slot = mix(mix(0, Math.min(from, to)), Math.max(from, to)) & mask;
  for (; table[slot] >= 0; slot = (slot + 1) & mask) {
    const start = corners[table[slot]];
    if (start !== from && start !== to) continue;
    if (corners[nextSide(table[slot])] === (start === from ? to : from)) return table[slot];
  }
  table[slot] = side;
  return side;
}

function findShell(shells: Int32Array, triangle: number): number {
  let root = triangle;
  while (shells[root] !== root) {
    shells[root] = shells[shells[root]];
    root = shells[root];
  }
  return root;
}

/** Keeps the twins of proper edges, and counts the others. */
function settleEdges(
  corners: Uint32Array,
  uses: Uint8Array,
  excess: Int32Array,
  twins: Int32Array,
): Omit<Edges, 'twins' | 'shells'> {
  const rim: number[] = [];
  const counts = { boundary: 0, nonManifold: 0, miswound: 0 };
  for (let side = 0; side < corners.length; side++) {
    if (uses[side] === 0) continue;
    if (uses[side] === 2 && excess[side] === 0) {
      twins[twins[side]] = side;
      continue;
    }
    twins[side] = -1;
    counts[uses[side] === 1 ? 'boundary' : uses[side] === 2 ? 'miswound' : 'nonManifold']++;
    for (let copy = Math.abs(excess[side]); copy > 0; copy--) {
      if (excess[side] > 0) rim.push(corners[side], corners[nextSide(side)]);
      else rim.push(corners[nextSide(side)], corners[side]);
    }
  }
  return { rim: Uint32Array.from(rim), ...counts };
}
