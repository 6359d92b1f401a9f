import { readLength } from '../../core/checks.ts';
import { Scratch } from '../../core/context.ts';
import type { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { type Core, Field, pseudoAngle } from './core.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ axis: new Vector(), point: new Vector() }));

/** The tight box around a core in a frame, radius included. */
export function coreBounds(core: Core, { cos, sin, origin }: Transform, min: Vector, max: Vector): void {
  const { data, cornersAt } = core;
  const radius = data[Field.Radius];
  if (core.curve === null) {
    // A quarter turn adds exactly 1 to a pseudo-angle, so one pseudo-angle serves all four sides.
    const east = pseudoAngle(cos, -sin);
    const quarter = east | 0;
    const right = cornersAt + 2 * core.farthest(east);
    const top = cornersAt + 2 * core.farthest(east - quarter + ((quarter + 1) & 3));
    const left = cornersAt + 2 * core.farthest(east - quarter + ((quarter + 2) & 3));
    const bottom = cornersAt + 2 * core.farthest(east - quarter + ((quarter + 3) & 3));
    min.x = origin.x + (cos * data[left] - sin * data[left + 1] - radius);
    max.x = origin.x + (cos * data[right] - sin * data[right + 1] + radius);
    min.y = origin.y + (sin * data[bottom] + cos * data[bottom + 1] - radius);
    max.y = origin.y + (sin * data[top] + cos * data[top + 1] + radius);
  } else {
    const { axis, point } = scratch.get();
    max.x = origin.x + (core.support(axis.set(cos, -sin), point).dot(axis) + radius);
    min.x = origin.x - (core.support(axis.negate(axis), point).dot(axis) + radius);
    max.y = origin.y + (core.support(axis.set(sin, cos), point).dot(axis) + radius);
    min.y = origin.y - (core.support(axis.negate(axis), point).dot(axis) + radius);
  }
  // Rounding may cross the sides of a segment that lies along an axis, and such a box would hold nothing.
  if (min.x > max.x) min.x = max.x;
  if (min.y > max.y) min.y = max.y;
}

/** Refuses a core that is too large. Its reach is halved, since a box within range has its corners farther out than its sides. */
export function checkExtent(core: Core, type: string): Core {
  readLength((core.reach + core.radius) / 2, `The extent of a ${type}`);
  return core;
}
