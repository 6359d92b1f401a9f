import { readLength, readObject } from '../base/checks.ts';
import { Core, Kind } from './core.ts';
import { measureCore } from './extent.ts';
import { Shape, type ShapeJSON } from './shape.ts';

/** A ball about the model's origin. */
export class Sphere extends Shape {
  readonly type = 'sphere';

  /** @internal */
  constructor(readonly radius: number) {
    super(sphereCore(radius), null);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, radius: this.radius };
  }
}

export function sphereCore(radius: number): Core {
  const core = new Core(Kind.Point);
  core.radius = radius;
  return measureCore(core, 'flat', radius);
}

/** Makes a ball. A radius of 0 gives a point. */
export function sphere(options: { radius: number }): Sphere {
  const { radius } = readObject(options, "sphere's argument", '{ radius: 1 }');
  return new Sphere(readLength(radius, 'sphere radius'));
}
