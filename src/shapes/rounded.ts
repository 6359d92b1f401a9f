import { readLength, readObject } from '../base/checks.ts';
import { readShape } from './collider.ts';
import { Core } from './core.ts';
import { measureCore } from './extent.ts';
import { Shape, type ShapeJSON } from './shape.ts';

/** A convex shape grown by a radius. */
export class Rounded extends Shape {
  readonly type = 'rounded';

  /** @internal */
  constructor(
    readonly shape: Shape,
    readonly radius: number,
  ) {
    super(roundedCore(shape.core as Core, radius), null);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return roundedJSON(this.shape, this.radius);
  }
}

function roundedJSON(shape: Shape, radius: number): ShapeJSON {
  return { type: 'rounded', shape: shape.toJSON(), radius };
}

export function roundedCore(inner: Core, radius: number): Core {
  const core = Object.assign(new Core(inner.kind), inner);
  core.radius += radius;
  measureCore(core, 'flat', inner.reach + radius);
  core.curvedSize = inner.curvedSize;
  return core;
}

/** Makes the shape of every point within `radius` of another. */
export function rounded(options: { shape: Shape; radius: number }): Shape {
  const given = readObject(options, "rounded's argument", '{ shape, radius: 0.1 }');
  const shape = readShape(given.shape, 'rounded shape');
  const radius = readLength(given.radius, 'rounded radius');
  return shape.engine?.rounded(shape, radius, () => roundedJSON(shape, radius)) ?? new Rounded(shape, radius);
}
