// The distance between two polygons that are apart. Their CSO's edges are their own, merged in order of their normals,
// so one can walk along it toward the origin. From a fair first guess that takes a step or two, and no square root.
import { pseudoAngle } from '../core.ts';
import type { Cso } from './cso.ts';
import { NORMAL_TOLERANCE } from './tolerances.ts';

/** From farther off than this, GJK's leaps get there sooner. */
const MOST_STEPS = 8;

/**
 * For two polygons, or a polygon and a point. Returns true when it has the answer, or a gap beyond `far`; false, with
 * nothing changed, when the origin may be inside or the way is long.
 */
export function walk(cso: Cso): boolean {
  const { a, b, direction, relative } = cso;
  const { cos, sin } = relative;
  const ofA = a.data;
  const ofB = b.data;
  let i = a.farthest(pseudoAngle(direction.x, direction.y));
  let j = b.farthest(pseudoAngle(-cos * direction.x - sin * direction.y, sin * direction.x - cos * direction.y));
  // Anticlockwise, until the first edge turns out to lead away.
  let way = 1;
  let lastX = direction.x;
  let lastY = direction.y;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    // Going forward the first corner is 0, and going back it is its repeat at the end.
    if (i === (way > 0 ? a.count : 0)) i = a.count - i;
    if (j === (way > 0 ? b.count : 0)) j = b.count - j;
    const atA = a.cornersAt + 2 * i;
    const atB = b.cornersAt + 2 * j;
    const x = ofA[atA] - relative.origin.x - (cos * ofB[atB] - sin * ofB[atB + 1]);
    const y = ofA[atA + 1] - relative.origin.y - (sin * ofB[atB] + cos * ofB[atB + 1]);
    const edgeA = a.normalsAt + 2 * i + way - 1;
    const edgeB = b.normalsAt + 2 * j + way - 1;
    let normalX = sin * ofB[edgeB + 1] - cos * ofB[edgeB];
    let normalY = -sin * ofB[edgeB] - cos * ofB[edgeB + 1];
    // The next edge is the one whose normal comes first. Between normals far apart, the nearer to the last is that one.
    const lead =
      ofA[edgeA] * normalX + ofA[edgeA + 1] * normalY > -0.5
        ? way * (ofA[edgeA] * normalY - ofA[edgeA + 1] * normalX)
        : (ofA[edgeA] - normalX) * lastX + (ofA[edgeA + 1] - normalY) * lastY;
    const isOfA = b.count === 1 || (a.count > 1 && lead >= 0);
    if (isOfA) {
      normalX = ofA[edgeA];
      normalY = ofA[edgeA + 1];
    }
    const along = way * (x * normalY - y * normalX);
    const height = -x * normalX - y * normalY;
    if (height > cso.far) {
      cso.lower = height;
      direction.set(normalX, normalY);
      return true;
    }
    if (along <= 0 && steps === 0) {
      way = -1;
      continue;
    }
    const data = isOfA ? ofA : ofB;
    const at = isOfA ? atA : atB;
    const edgeX = data[at + 2 * way] - data[at];
    const edgeY = data[at + 2 * way + 1] - data[at + 1];
    if (along > 0 && along * along >= edgeX * edgeX + edgeY * edgeY) {
      if (isOfA) i += way;
      else j += way;
      lastX = normalX;
      lastY = normalY;
      continue;
    }
    if (height <= cso.tolerance) return false;
    const distance = along > 0 ? height : Math.sqrt(x * x + y * y);
    // The way to a corner that is very near is mostly rounding. GJK checks such a normal with a probe.
    if (along <= 0 && distance * NORMAL_TOLERANCE < cso.roundOff) return false;
    const slide = isOfA && along > 0 ? way * along : 0;
    cso.lower = cso.upper = cso.gap = distance;
    cso.witness.x = ofA[atA] - slide * normalY;
    cso.witness.y = ofA[atA + 1] + slide * normalX;
    direction.x = along > 0 ? normalX : -x / distance;
    direction.y = along > 0 ? normalY : -y / distance;
    return true;
  }
  return false;
}
