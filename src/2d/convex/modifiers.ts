// Cores under linear maps, and grown by a radius.
import { Scratch } from '../../core/context.ts';
import { nestedSupport } from '../../core/nesting.ts';
import { hypot } from '../../math/elementary.ts';
import type { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { type Core, curveCore, polygonCore } from './core.ts';
import { hullCore } from './hull-core.ts';

/** A linear map: `(x, y)` goes to `(xx x + xy y, yx x + yy y)`. */
export type Matrix = readonly [xx: number, xy: number, yx: number, yy: number];

export function mapPoints(points: Float64Array, [xx, xy, yx, yy]: Matrix): Float64Array {
  return points.map((value, i) => (i % 2 === 0 ? xx * value + xy * points[i + 1] : yx * points[i - 1] + yy * value));
}

/** A transform's rotation, followed by `matrix`. */
export function afterRotation([xx, xy, yx, yy]: Matrix, { cos, sin }: Transform): Matrix {
  return [xx * cos + xy * sin, xy * cos - xx * sin, yx * cos + yy * sin, yy * cos - yx * sin];
}

/** The factor by which the map stretches every length, or 0 if it stretches unevenly. */
export function evenStretch([xx, xy, yx, yy]: Matrix): number {
  return (xx === yy && xy === -yx) || (xx === -yy && xy === yx) ? hypot(xx, yx) : 0;
}

export function mappedCore(inner: Core, matrix: Matrix): Core {
  const stretch = evenStretch(matrix);
  // An unevenly stretched disc is no disc, so then the radius has to become part of the curve.
  const absorbed = stretch === 0 ? inner.radius : 0;
  if (inner.count > 0 && absorbed === 0) {
    const core = hullCore(mapPoints(inner.corners(), matrix), inner.radius * stretch);
    const { sources } = inner;
    core.sources = sources && (core.sources as Uint32Array).map((corner) => sources[corner]);
    return core;
  }
  const [xx, xy, yx, yy] = matrix;
  const directions = new Scratch(() => new Vector());
  const curve = ({ x, y }: Vector, out: Vector): void => {
    const direction = directions.get().aim(xx * x + yx * y, xy * x + yy * y);
    inner.support(direction, out).addScaled(out, direction, absorbed);
    out.set(xx * out.x + xy * out.y, yx * out.x + yy * out.y);
  };
  const curved = Math.min(inner.curvedSize || absorbed, absorbed || inner.curvedSize);
  const leastStretch = Math.min(hypot(xx, yx), hypot(xy, yy));
  return curveCore(
    nestedSupport(curve, () => new Vector(Number.NaN)),
    inner.radius * stretch,
    curved * leastStretch,
  );
}

export function roundedCore(inner: Core, radius: number): Core {
  if (inner.curve) return curveCore(inner.curve, inner.radius + radius, inner.curvedSize);
  const core = polygonCore(inner.corners(), inner.radius + radius);
  core.sources = inner.sources;
  return core;
}
