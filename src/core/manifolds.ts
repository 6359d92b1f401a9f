// What contact manifolds have in common, in the plane and in space.

/**
 * Of the deepest two leaves' overlap: no point is deeper than this. Along a face's own normal, taken in place of a
 * ghost, a shape may reach far behind a face that it only grazes, and that is no depth.
 */
export const DEEPEST_MENDED = 2;
/** The same where that would leave no overlap. A sharp tip on a seam gets out of each leaf soonest sideways. */
const DEEPEST_TIP = 8;

/** The least distance that is no false depth, given all the points and the deepest two leaves' overlap. */
export function leastTrueDistance(points: readonly { distance: number }[], overlap: number): number {
  const least = -DEEPEST_MENDED * overlap;
  return points.some(({ distance }) => distance >= least && distance <= -overlap / 2) ? least : -DEEPEST_TIP * overlap;
}

/**
 * A cosine. Where a smaller outline or mesh rests on a larger shape's face, that face's normal is real for each of its
 * own faces that looks at least this nearly along it, though only the lowest corner has that normal for itself.
 */
export const RESTING = 0.5;

/** The cosine between two roundings of one normal. */
export const SAME_NORMAL = 1 - 1e-12;

/** The cosine of 25 degrees: normals this alike may stand for each other, at the cost of a tenth of a depth. */
export const ROUGHLY_ALIKE = 0.9;

/** The planes that are kept to pass over the seams of a compound. They are few: a floor and a wall or two. */
export const MOST_FACES = 8;

/** Two sub-shapes that touch with more normals than this are finely cut curves, whose facets are no faces of their own. */
export const MOST_NORMALS = 8;

/**
 * Thins the patches of two sub-shapes if they are a crowd: deepest first, each one stays unless `join` can make it part of
 * one that has stayed.
 */
export function thinCrowd<P>(
  patches: P[],
  distanceOf: (patch: P) => number,
  join: (kept: P, other: P) => boolean,
): P[] {
  if (patches.length <= MOST_NORMALS) return patches;
  const kept: P[] = [];
  for (const patch of patches.sort((one, other) => distanceOf(one) - distanceOf(other))) {
    if (!kept.some((deeper) => join(deeper, patch))) kept.push(patch);
  }
  return kept;
}

/** Of a shape's size: surfaces this near each other are one. Seams of single precision are narrower. */
export const SEAM = 1e-6;

/**
 * The children of a compound share no surface, so each has edges of its own to catch what slides along a row of them.
 * A child that is flush with the face of another contact is part of that face. This finds the contacts that are faces,
 * deepest first, since a seam's normal is only ever found by being no deeper than the face's.
 */
export function findFaces<T extends { distance: number }>(touches: T[], isFlush: (touch: T, face: T) => boolean): T[] {
  let faces: T[] = [];
  for (const touch of touches.sort((one, other) => one.distance - other.distance)) {
    if (faces.length === MOST_FACES || faces.some((face) => isFlush(touch, face))) continue;
    faces = [...faces.filter((seam) => !isFlush(seam, touch)), touch];
  }
  return faces;
}

/** Hashes a whole number into the id of a contact point: 30 bits, which stay a small integer. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) + 1) >>> 2;
}
