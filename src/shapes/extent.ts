// How far a convex shape extends, found from its support function.
import { Scratch } from '../base/scratch.ts';
import { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import { type Core, Kind } from './core.ts';
import { support } from './support.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  axis: new Vector(),
  point: new Vector(),
  sides: new Float64Array(6),
}));

/** The tight box around a placed core, radius included. */
export function coreBounds(core: Core, frame: Frame, min: Vector, max: Vector): void {
  if (core.kind <= Kind.Box) symmetricBounds(core, frame, min, max);
  else probedBounds(core, frame, min, max);
}

/** Points, segments and boxes reach equally far on both sides of their centre. */
function symmetricBounds({ kind, center, extent, radius }: Core, frame: Frame, min: Vector, max: Vector): void {
  let { x, y, z } = extent;
  if (kind === Kind.Box) {
    x = Math.abs(frame.xx) * extent.x + Math.abs(frame.xy) * extent.y + Math.abs(frame.xz) * extent.z;
    y = Math.abs(frame.yx) * extent.x + Math.abs(frame.yy) * extent.y + Math.abs(frame.yz) * extent.z;
    z = Math.abs(frame.zx) * extent.x + Math.abs(frame.zy) * extent.y + Math.abs(frame.zz) * extent.z;
  } else if (kind === Kind.Segment) {
    ({ x, y, z } = frame.rotate(extent, min));
  }
  x = Math.abs(x) + radius;
  y = Math.abs(y) + radius;
  z = Math.abs(z) + radius;
  frame.toOuter(center, max);
  min.x = max.x - x;
  min.y = max.y - y;
  min.z = max.z - z;
  max.x += x;
  max.y += y;
  max.z += z;
}

function probedBounds(core: Core, frame: Frame, min: Vector, max: Vector): void {
  const { axis, point, sides } = scratch.get();
  for (let i = 0; i < 6; i++) {
    const sign = i < 3 ? -1 : 1;
    frame.unrotate(axis.set(i % 3 === 0 ? sign : 0, i % 3 === 1 ? sign : 0, i % 3 === 2 ? sign : 0), axis);
    support(core, axis, point);
    sides[i] = sign * (axis.x * point.x + axis.y * point.y + axis.z * point.z + core.radius);
  }
  min.add(min.load(sides, 0), frame.origin);
  max.add(max.load(sides, 3), frame.origin);
}

/** Completes a new core with its `size`, its `curvedSize`, and its `reach` unless that is known more tightly. */
export function measureCore(core: Core, surface: 'flat' | 'curved', reach = Number.POSITIVE_INFINITY): Core {
  const [min, max] = [new Vector(), new Vector()];
  coreBounds(core, new Frame(), min, max);
  core.size = Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z) / 2;
  core.curvedSize = surface === 'curved' ? core.size : 0;
  const farCorner = Math.hypot(Math.max(-min.x, max.x), Math.max(-min.y, max.y), Math.max(-min.z, max.z));
  core.reach = Math.min(reach, farCorner);
  return core;
}

/** The smaller `curvedSize` of two cores, among those that have one. */
export function leastCurvedSize(a: Core, b: Core): number {
  return a.curvedSize > 0 && b.curvedSize > 0 ? Math.min(a.curvedSize, b.curvedSize) : a.curvedSize + b.curvedSize;
}
