// Finding which vertices are the same point.

/** A hash table's size for `count` entries: a power of two, at most two thirds full. */
export function tableSize(count: number): number {
  return 1 << (32 - Math.clz32(1.5 * count + 1));
}

export function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/**
 * For each vertex, the first one at exactly the same position. `copies` is a guess at how many share a position, which
 * keeps the hash table small enough for the cache.
 */
export function weldExactly(vertices: Float64Array | Float32Array, copies = 1): Uint32Array {
  const welded = new Int32Array(vertices.length / 3);
  // Each slot starts a linked list of first vertices, numbered from 1. Until the end, such a vertex has its link in
  // `welded`, complemented to tell it from a result.
  const table = new Int32Array(tableSize(welded.length / copies));
  const mask = table.length - 1;
  const point = new Float64Array(3);
  const words = new Int32Array(point.buffer);
  for (let vertex = 0; vertex < welded.length; vertex++) {
    // Adding zero turns -0 into 0.
    const x = vertices[3 * vertex] + 0;
    const y = vertices[3 * vertex + 1] + 0;
    const z = vertices[3 * vertex + 2] + 0;
    point[0] = x;
    point[1] = y;
    point[2] = z;
    const hashX = mix(mix(1, words[0]), words[1]);
    const hashY = mix(mix(2, words[2]), words[3]);
    const hashZ = mix(mix(3, words[4]), words[5]);
    const slot = mix(mix(hashX, hashY << 1) + hashY, hashZ) & mask;
    let first = table[slot] - 1;
    while (first >= 0 && !(vertices[3 * first] === x && vertices[3 * first + 1] === y && vertices[3 * first + 2] === z))
      first = ~welded[first] - 1;
    welded[vertex] = first >= 0 ? first : ~table[slot];
    if (first < 0) table[slot] = vertex + 1;
  }
  for (let vertex = 0; vertex < welded.length; vertex++) if (welded[vertex] < 0) welded[vertex] = vertex;
  return new Uint32Array(welded.buffer);
}

/** Welds those of the `loose` vertices that are within `tolerance` on every axis. Returns whether any were. */
export function weldNearby(
  vertices: Float64Array,
  loose: Uint32Array,
  tolerance: number,
  welded: Uint32Array,
): boolean {
  // Sorted along a slanted line, near vertices come close together and those of a flat rim do not.
  const places = Float64Array.from(loose, (vertex) => {
    const [x, y, z] = [vertices[3 * vertex], vertices[3 * vertex + 1], vertices[3 * vertex + 2]];
    return x * Math.SQRT1_2 + y * Math.LOG10E + z * Math.LN2;
  });
  const order = Uint32Array.from(loose.keys()).sort((i, j) => places[i] - places[j]);
  const near = (u: number, v: number, axis: number): boolean =>
    Math.abs(vertices[3 * u + axis] - vertices[3 * v + axis]) <= tolerance;
  let changed = false;
  for (let i = 1; i < order.length; i++) {
    const vertex = loose[order[i]];
    for (let j = i - 1; j >= 0 && places[order[i]] - places[order[j]] <= 2 * tolerance; j--) {
      const other = loose[order[j]];
      if (!(near(vertex, other, 0) && near(vertex, other, 1) && near(vertex, other, 2))) continue;
      welded[vertex] = welded[other];
      changed = true;
      break;
    }
  }
  if (changed) for (let vertex = 0; vertex < welded.length; vertex++) welded[vertex] = welded[welded[vertex]];
  return changed;
}
