// Matching the edges of triangles. Side `3 * t + i` runs from corner i of triangle t to the next corner.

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

/** Whether the triangle that starts at `at` has two corners alike. */
export function isCollapsed(corners: Uint32Array, at: number): boolean {
  return corners[at] === corners[at + 1] || corners[at + 1] === corners[at + 2] || corners[at + 2] === corners[at];
}

/**
 * For each side, the first side of the same edge; -1 for those of a collapsed triangle. Sides are listed by their lower
 * vertex, which reads memory in much the order of the mesh, as a hash table would not.
 */
export function numberEdges(corners: Uint32Array): Int32Array {
  let vertexCount = 0;
  for (let side = 0; side < corners.length; side++) if (corners[side] >= vertexCount) vertexCount = corners[side] + 1;
  // Each vertex has a linked list of its sides, in rising order. The links are kept where the results will go.
  const heads = new Int32Array(vertexCount).fill(-1);
  const firsts = new Int32Array(corners.length).fill(-1);
  const highs = new Uint32Array(corners.length);
  for (let at = corners.length - 3; at >= 0; at -= 3) {
    if (isCollapsed(corners, at)) continue;
    for (let side = at + 2, next = at; side >= at; next = side--) {
      const low = Math.min(corners[side], corners[next]);
      highs[side] = corners[side] ^ corners[next] ^ low;
      firsts[side] = heads[low];
      heads[low] = side;
    }
  }
  // For each higher vertex, the last lower one that it was seen with, and the first side between the two.
  const partners = new Int32Array(vertexCount).fill(-1);
  const sides = new Int32Array(vertexCount);
  for (let low = 0; low < vertexCount; low++) {
    for (let side = heads[low], next = 0; side >= 0; side = next) {
      const high = highs[side];
      if (partners[high] !== low) sides[high] = side;
      partners[high] = low;
      next = firsts[side];
      firsts[side] = sides[high];
    }
  }
  return firsts;
}

/** For each triangle, the first one that it is joined to through edges of just two triangles. */
export function findPatches(corners: Uint32Array): Int32Array {
  const patches = new Int32Array(corners.length / 3).map((_, triangle) => triangle);
  for (const [side, twin] of matchEdges(corners).twins.entries()) if (twin > side) join(patches, side, twin);
  return patches.map((_, triangle) => findShell(patches, triangle));
}

/** `corners` holds three welded vertices for each triangle. */
export function matchEdges(corners: Uint32Array): Edges {
  const twins = new Int32Array(corners.length).fill(-1);
  const shells = new Int32Array(corners.length / 3);
  // An edge is known by its first side, where its sides are counted: all, and those with it less those against it.
  const firsts = numberEdges(corners);
  const uses = new Uint8Array(corners.length);
  const excess = new Int32Array(corners.length);
  for (let triangle = 0; triangle < shells.length; triangle++) {
    const at = 3 * triangle;
    const collapsed = firsts[at] < 0;
    shells[triangle] = collapsed ? -1 : triangle;
    for (let side = at; side < at + 3 && !collapsed; side++) {
      const first = firsts[side];
      uses[first] = Math.min(3, uses[first] + 1);
      excess[first] += corners[first] === corners[side] ? 1 : -1;
      if (first === side) continue;
      twins[first] = side;
      join(shells, side, first);
    }
  }
  for (let triangle = 0; triangle < shells.length; triangle++) {
    if (shells[triangle] >= 0) shells[triangle] = shells[shells[triangle]];
  }
  return { twins, shells, ...settleEdges(corners, uses, excess, twins) };
}

/** Unites the sets of two sides' triangles. */
function join(shells: Int32Array, side: number, other: number): void {
  const mine = findShell(shells, (side / 3) | 0);
  const theirs = findShell(shells, (other / 3) | 0);
  shells[Math.max(mine, theirs)] = Math.min(mine, theirs);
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
