import { isCollapsed } from './edges.ts';
import { mix, tableSize } from './weld.ts';

/** The distinct triangles of a welded mesh. Those with two corners alike are left out. */
export interface Faces {
  /** Three for each face, as its first copy has them. */
  readonly corners: Uint32Array;
  /** The triangle that is each face's first copy. */
  readonly firsts: number[];
  /** How many copies of each are wound as the first is, and how many the other way. */
  readonly alike: number[];
  readonly reversed: number[];
}

export function findFaces(triangles: Uint32Array): Faces {
  const table = new Int32Array(tableSize(triangles.length / 3)).fill(-1);
  const mask = table.length - 1;
  const corners = new Uint32Array(triangles.length);
  const [firsts, alike, reversed]: number[][] = [[], [], []];
  const has = (face: number, a: number, b: number, c: number): boolean => {
    const at = 3 * face;
    const turn = corners[at] === a ? 0 : corners[at + 1] === a ? 1 : 2;
    return corners[at + turn] === a && corners[at + ((turn + 1) % 3)] === b && corners[at + ((turn + 2) % 3)] === c;
  };
  for (let at = 0; at < triangles.length; at += 3) {
    if (isCollapsed(triangles, at)) continue;
    const a = triangles[at];
    const b = triangles[at + 1];
    const c = triangles[at + 2];
    let slot = mix(mix(mix(0, Math.min(a, b, c)), Math.max(a, b, c)), a ^ b ^ c) & mask;
    while (table[slot] >= 0 && !has(table[slot], a, b, c) && !has(table[slot], a, c, b)) slot = (slot + 1) & mask;
    if (table[slot] < 0) {
      table[slot] = firsts.push(at / 3) - 1;
      for (let i = 0; i < 3; i++) corners[3 * table[slot] + i] = triangles[at + i];
      alike.push(0);
      reversed.push(0);
    }
    (has(table[slot], a, b, c) ? alike : reversed)[table[slot]]++;
  }
  return { corners: corners.subarray(0, 3 * firsts.length), firsts, alike, reversed };
}
