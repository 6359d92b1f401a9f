// What contact manifolds have in common, in the plane and in space.

/**
 * Of the deepest two pieces' overlap: no point is deeper than this. Along a face's own normal, taken in place of a
 * ghost, a shape may reach far behind a face that it only grazes, and that is no depth.
 */
export const DEEPEST_MENDED = 2;

/** Hashes a whole number into the id of a contact point: 30 bits, which stay a small integer. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) + 1) >>> 2;
}
