// Closed forms for a thin core, a point or a segment, and so for balls and capsules. They work in the other core's
// model space, and find the two nearest points while the cores are clearly apart.
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../core.ts';
import type { Cso } from './cso.ts';
import { SHORTEST_OFFSET } from './tolerances.ts';

/** Segments nearer to parallel than this squared sine have no well-defined crossing, so GJK takes over. */
const PARALLEL = 1e-4;

/** Newton's method nearly always needs two or three. If it cycles, GJK takes over. */
const MOST_NEWTON_STEPS = 6;

// No user code runs in here, so this memory needs no nesting.
/** The thin core's centre, and then its nearest point. */
const point = /* @__PURE__ */ new Vector();
const half = /* @__PURE__ */ new Vector();
/** From the other core's nearest point to `point`. */
const offset = /* @__PURE__ */ new Vector();

/** Finds the distance of a pair with a thin core, if a closed form fits it, and makes it the CSO's lower bound. */
export function findThinDistance(cso: Cso): boolean {
  const { a, b, transform } = cso;
  const thinB = b.kind <= a.kind;
  const thin = thinB ? b : a;
  const other = thinB ? a : b;
  if (thinB) transform.transformPoint(thin.center, point);
  else transform.inverseTransformPoint(thin.center, point);
  if (thin.kind === Kind.Point) {
    if (!offsetFromCore(other)) return false;
  } else {
    if (thinB) transform.rotate(thin.extent, half);
    else transform.unrotate(thin.extent, half);
    const solved = other.kind === Kind.Box ? slideToBox(other) : other.kind === Kind.Segment && slideToSegment(other);
    if (!solved) return false;
  }
  const distance = Math.sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
  if (distance <= SHORTEST_OFFSET * cso.scale) return false;
  cso.lower = distance;
  return true;
}

/** Completes the answer that `findThinDistance` has just found. */
export function findThinWitness(cso: Cso): void {
  const { a, b, transform, normal, witness, lower: distance } = cso;
  const thinB = b.kind <= a.kind;
  const toUnit = (thinB ? 1 : -1) / distance;
  normal.x = offset.x * toUnit;
  normal.y = offset.y * toUnit;
  normal.z = offset.z * toUnit;
  if (thinB) witness.subtract(point, offset);
  else {
    transform.rotate(normal, normal);
    transform.transformPoint(point, witness);
  }
  cso.upper = cso.estimate = distance;
}

/** From a box's nearest point to a point, with no branch. Each part is exactly zero within its slab. */
export function offsetFromBox({ x, y, z }: Vector, extent: Vector, out: Vector): void {
  out.x = +(x > extent.x) * (x - extent.x) + +(x < -extent.x) * (x + extent.x);
  out.y = +(y > extent.y) * (y - extent.y) + +(y < -extent.y) * (y + extent.y);
  out.z = +(z > extent.z) * (z - extent.z) + +(z < -extent.z) * (z + extent.z);
}

function offsetFromCore({ kind, center, extent }: Core): boolean {
  const { x, y, z } = point;
  if (kind === Kind.Point || kind === Kind.Segment) {
    const along = (x - center.x) * extent.x + (y - center.y) * extent.y + (z - center.z) * extent.z;
    const squared = extent.x * extent.x + extent.y * extent.y + extent.z * extent.z;
    const share = Math.abs(along) < squared ? along / squared : Math.sign(along);
    offset.x = x - center.x - share * extent.x;
    offset.y = y - center.y - share * extent.y;
    offset.z = z - center.z - share * extent.z;
  } else if (kind === Kind.Box) {
    offsetFromBox(point, extent, offset);
  } else if (kind === Kind.Cylinder) {
    const radial = Math.sqrt(x * x + z * z);
    const outside = radial > extent.x ? (radial - extent.x) / radial : 0;
    offset.x = outside * x;
    offset.y = y - Math.max(-extent.y, Math.min(extent.y, y));
    offset.z = outside * z;
  } else return false;
  return true;
}

/**
 * The squared distance to a box is quadratic along the segment while the same faces are in view. So jump to that
 * quadratic's least point, and stop when the same faces are in view from there.
 */
function slideToBox({ extent }: Core): boolean {
  const { x, y, z } = point;
  const { x: hx, y: hy, z: hz } = half;
  const { x: ex, y: ey, z: ez } = extent;
  let along = 0;
  let view = -1;
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    // Which side of each slab the point is beyond: 1, -1 or 0. Comparisons used as numbers make no branch.
    const atX = x + along * hx;
    const atY = y + along * hy;
    const atZ = z + along * hz;
    const sideX = +(atX > ex) - +(atX < -ex);
    const sideY = +(atY > ey) - +(atY < -ey);
    const sideZ = +(atZ > ez) - +(atZ < -ez);
    const seen = 13 + 9 * sideX + 3 * sideY + sideZ;
    if (seen === view) {
      point.x = atX;
      point.y = atY;
      point.z = atZ;
      offset.x = (sideX & 1) * (atX - sideX * ex);
      offset.y = (sideY & 1) * (atY - sideY * ey);
      offset.z = (sideZ & 1) * (atZ - sideZ * ez);
      return true;
    }
    view = seen;
    const inViewX = (sideX & 1) * hx;
    const inViewY = (sideY & 1) * hy;
    const inViewZ = (sideZ & 1) * hz;
    const pull = inViewX * (sideX * ex - x) + inViewY * (sideY * ey - y) + inViewZ * (sideZ * ez - z);
    const stiffness = inViewX * hx + inViewY * hy + inViewZ * hz;
    // Dividing by the larger of the two stops at the segment's end, again without a branch.
    const within = +(Math.abs(pull) < stiffness);
    if (stiffness > 0) along = pull / (within * stiffness + (1 - within) * Math.abs(pull));
  }
  return false;
}

/** Takes the lines' crossing, clamps it to the other segment, and answers from there. */
function slideToSegment(other: Core): boolean {
  const { center, extent } = other;
  const { x: hx, y: hy, z: hz } = half;
  const { x: ex, y: ey, z: ez } = extent;
  const thin = hx * hx + hy * hy + hz * hz;
  const mixed = hx * ex + hy * ey + hz * ez;
  const squared = ex * ex + ey * ey + ez * ez;
  const determinant = thin * squared - mixed * mixed;
  if (!(determinant > PARALLEL * thin * squared)) return false;
  const { x, y, z } = offset.subtract(point, center);
  const onThin = x * hx + y * hy + z * hz;
  const onOther = x * ex + y * ey + z * ez;
  const share = Math.max(-1, Math.min(1, (thin * onOther - mixed * onThin) / determinant));
  const along = Math.max(-1, Math.min(1, (share * mixed - onThin) / thin));
  point.x += along * hx;
  point.y += along * hy;
  point.z += along * hz;
  return offsetFromCore(other);
}
