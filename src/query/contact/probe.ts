// The flat part of a shape that is known only by its support function.
//
// Tilting the direction a little sends the support point to the rim of any flat that is there. Over a curve it moves
// as well, but in proportion to the tilt, which two tilts tell apart.

import type { Core } from '../../convex/core.ts';
import { support } from '../../convex/support.ts';
import { Vector } from '../../math/vector.ts';
import { Points } from './points.ts';

/** In radians: flats that lean further than half of this from the contact are not found. */
const TILT = 0.04;
/** The sines of the eight bearings. */
const SINES = [0, Math.SQRT1_2, 1, Math.SQRT1_2, 0, -Math.SQRT1_2, -1, -Math.SQRT1_2];
/** Of the shape's size: a flat that is narrower than this is a line or a point. */
const NARROW = 4e-3;

/** No axis of a model is likely to lie along this, so bearings taken from it are steady. */
export const SKEW = /* @__PURE__ */ new Vector(0.8309, 0.2113, 0.5147);

export class FlatProbe {
  /** Where each vertex would be with no tilt at all, from the first one. */
  private readonly rim = new Points();
  private readonly u = new Vector();
  private readonly v = new Vector();
  private readonly tilt = new Vector();
  private readonly along = new Vector();

  /** Adds the vertices to an empty list, in order around a unit `direction`, in the core's model space. */
  find(core: Core, direction: Vector, out: Points): void {
    const { rim, u, v, tilt, along } = this;
    const narrow = NARROW * core.size;
    if (!v.cross(direction, SKEW).normalize()) v.perpendicular(direction);
    u.cross(v, direction);
    rim.count = 0;
    for (let id = 0; id < 8; id++) {
      tilt.addScaled(tilt.scale(u, (TILT / 2) * SINES[(id + 2) & 7]), v, (TILT / 2) * SINES[id]);
      const vertex = this.probe(core, direction, out.addVertex(id));
      tilt.add(tilt, tilt);
      const limit = this.probe(core, direction, rim.addVertex(id));
      // A point that has jumped to another corner says nothing of the first one's drift.
      if (limit.subtract(vertex, limit).length() < 4 * TILT * core.size) limit.add(vertex, limit);
      else limit.copy(vertex);
      let known = 0;
      while (along.subtract(rim.items[known].position, limit).length() > narrow) known++;
      if (known < rim.count - 1) out.count = --rim.count;
    }
    if (out.count === 1) support(core, direction, out.items[0].position);
    else if (this.findLine(narrow, u)) {
      u.addScaled(u, direction, -u.dot(direction)).normalize();
      tilt.scale(u, u.dot(SKEW) < 0 ? TILT / 2 : -TILT / 2);
      out.count = 0;
      this.probe(core, direction, out.addVertex(0));
      tilt.negate(tilt);
      this.probe(core, direction, out.addVertex(1));
    }
  }

  private probe(core: Core, direction: Vector, out: Vector): Vector {
    this.along.add(direction, this.tilt).normalize();
    support(core, this.along, out);
    return out;
  }

  /** Writes the longest spoke of the rim, and returns whether all the others lie along it. */
  private findLine(narrow: number, line: Vector): boolean {
    const { items, count } = this.rim;
    line.set(0, 0, 0);
    for (let i = 1; i < count; i++) {
      const { position } = items[i];
      if (position.subtract(position, items[0].position).length() > line.length()) line.copy(position);
    }
    for (let i = 1; i < count; i++) {
      if (this.along.cross(items[i].position, line).length() > narrow * line.length()) return false;
    }
    return true;
  }
}
