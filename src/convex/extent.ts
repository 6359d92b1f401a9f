// How far a convex shape extends, found from its support function.
import { Scratch } from '../core/context.ts';
import { hypot } from '../math/elementary.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { type Core, Kind } from './core.ts';
import { support } from './support.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  axis: new Vector(),
  point: new Vector(),
  sides: new Float64Array(6),
}));

/** The tight box around a placed core, radius included. */
export function coreBounds(core: Core, transform: Transform, min: Vector, max: Vector): void {
  if (core.kind <= Kind.Box) symmetricBounds(core, transform, min, max);
  else probedBounds(core, transform, min, max);
}

/** Points, segments and boxes reach equally far on both sides of their centre. */
function symmetricBounds({ kind, center, extent, radius }: Core, transform: Transform, min: Vector, max: Vector): void {
  let { x, y, z } = extent;
  if (kind === Kind.Box) {
    x = Math.abs(transform.xx) * extent.x + Math.abs(transform.xy) * extent.y + Math.abs(transform.xz) * extent.z;
    y = Math.abs(transform.yx) * extent.x + Math.abs(transform.yy) * extent.y + Math.abs(transform.yz) * extent.z;
    z = Math.abs(transform.zx) * extent.x + Math.abs(transform.zy) * extent.y + Math.abs(transform.zz) * extent.z;
  } else if (kind === Kind.Segment) {
    ({ x, y, z } = transform.rotate(extent, min));
  }
  x = Math.abs(x) + radius;
  y = Math.abs(y) + radius;
  z = Math.abs(z) + radius;
  transform.transformPoint(center, max);
  min.x = max.x - x;
  min.y = max.y - y;
  min.z = max.z - z;
  max.x += x;
  max.y += y;
  max.z += z;
}

function probedBounds(core: Core, transform: Transform, min: Vector, max: Vector): void {
  const { axis, point, sides } = scratch.get();
  for (let i = 0; i < 6; i++) {
    const sign = i < 3 ? -1 : 1;
    transform.unrotate(axis.set(i % 3 === 0 ? sign : 0, i % 3 === 1 ? sign : 0, i % 3 === 2 ? sign : 0), axis);
    support(core, axis, point);
    sides[i] = sign * (axis.x * point.x + axis.y * point.y + axis.z * point.z + core.radius);
  }
  min.add(min.load(sides, 0), transform.origin);
  max.add(max.load(sides, 3), transform.origin);
}

/** Completes a new core with its `size`, its `curvedSize`, and its `reach` unless that is known more tightly. */
export function measureCore(core: Core, surface: 'flat' | 'curved', reach = Number.POSITIVE_INFINITY): Core {
  const [min, max] = [new Vector(), new Vector()];
  coreBounds(core, new Transform(), min, max);
  core.size = hypot(max.x - min.x, max.y - min.y, max.z - min.z) / 2;
  core.curvedSize = surface === 'curved' ? core.size : 0;
  const farCorner = hypot(Math.max(-min.x, max.x), Math.max(-min.y, max.y), Math.max(-min.z, max.z));
  core.reach = Math.min(reach, farCorner);
  return core;
}

/** The smaller `curvedSize` of two cores, among those that have one. */
export function leastCurvedSize(a: Core, b: Core): number {
  return a.curvedSize > 0 && b.curvedSize > 0 ? Math.min(a.curvedSize, b.curvedSize) : a.curvedSize + b.curvedSize;
}
