// The flat part of a shape that is known only by its support function.
//
// Tilting the direction a little sends the support point to the rim of any flat that is there. Over a curve it moves
// as well, but in proportion to the tilt, which two tilts tell apart.
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { support } from '../../shapes/support.ts';
import type { Corner } from './feature.ts';

/** In radians: flats that lean further than half of this from the contact are not found. */
const TILT = 0.04;
const PROBES = 8;
/** Of the shape's size: a flat that is narrower than this is a line or a point. */
const NARROW = 4e-3;

/** No axis of a model is likely to lie along this, so bearings taken from it are steady. */
export const SKEW = /* @__PURE__ */ new Vector(0.8309, 0.2113, 0.5147);

/** In order around a unit `direction`, in the core's model space. */
export function probeCorners(core: Core, direction: Vector): Corner[] {
  const narrow = NARROW * core.size;
  const v = new Vector().cross(direction, SKEW);
  if (!v.normalize()) v.perpendicular(direction);
  const u = new Vector().cross(v, direction);
  const bearing = new Vector();
  const tilted = (toward: Vector, tilt: number): Vector => {
    const along = new Vector().addScaled(direction, toward, tilt);
    const point = new Vector();
    along.normalize();
    support(core, along, point);
    return point;
  };

  const corners: Corner[] = [];
  const rim: Vector[] = [];
  for (let id = 0; id < PROBES; id++) {
    const angle = (2 * Math.PI * id) / PROBES;
    bearing.addScaled(bearing.scale(u, Math.cos(angle)), v, Math.sin(angle));
    const at = tilted(bearing, TILT / 2);
    const drift = new Vector().subtract(at, tilted(bearing, TILT));
    // Where the point would be with no tilt at all, unless it has jumped to another corner.
    const limit = drift.length() < 4 * TILT * core.size ? drift.add(at, drift) : at;
    if (rim.some((other) => bearing.subtract(other, limit).length() <= narrow)) continue;
    rim.push(limit);
    corners.push({ at, id });
  }
  if (corners.length === 1) return [{ at: tilted(u, 0), id: 0 }];

  const spokes = rim.map((point) => new Vector().subtract(point, rim[0]));
  const line = spokes.reduce((longest, spoke) => (spoke.length() > longest.length() ? spoke : longest));
  if (spokes.some((spoke) => bearing.cross(spoke, line).length() > narrow * line.length())) return corners;
  line.addScaled(line, direction, -line.dot(direction)).normalize();
  const sign = line.dot(SKEW) < 0 ? -1 : 1;
  return [0, 1].map((id) => ({ at: tilted(line, sign * (id - 0.5) * TILT), id }));
}
