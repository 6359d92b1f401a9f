import { Scratch } from '../../base/scratch.ts';
import type { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import type { Core } from './core.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ axis: new Vector(), point: new Vector() }));

/** The tight box around a core in a frame, radius included. */
export function coreBounds(core: Core, { cos, sin, origin }: Frame, min: Vector, max: Vector): void {
  const { radius, vertices } = core;
  if (core.curve === null) {
    const right = 2 * core.farthest(cos, -sin);
    const left = 2 * core.farthest(-cos, sin);
    const top = 2 * core.farthest(sin, cos);
    const bottom = 2 * core.farthest(-sin, -cos);
    min.x = origin.x + (cos * vertices[left] - sin * vertices[left + 1] - radius);
    max.x = origin.x + (cos * vertices[right] - sin * vertices[right + 1] + radius);
    min.y = origin.y + (sin * vertices[bottom] + cos * vertices[bottom + 1] - radius);
    max.y = origin.y + (sin * vertices[top] + cos * vertices[top + 1] + radius);
    return;
  }
  const { axis, point } = scratch.get();
  max.x = origin.x + (core.support(axis.set(cos, -sin), point).dot(axis) + radius);
  min.x = origin.x - (core.support(axis.negate(axis), point).dot(axis) + radius);
  max.y = origin.y + (core.support(axis.set(sin, cos), point).dot(axis) + radius);
  min.y = origin.y - (core.support(axis.negate(axis), point).dot(axis) + radius);
}
