import { readLengths, readObject } from '../base/checks.ts';
import type { Vec3, VectorLike } from '../base/types.ts';
import { Core, Kind } from './core.ts';
import { measureCore } from './extent.ts';
import { Shape, type ShapeJSON } from './shape.ts';
import { sphereCore } from './sphere.ts';

/** An ellipsoid centred on the model's origin. */
export class Ellipsoid extends Shape {
  readonly type = 'ellipsoid';

  /** @internal */
  constructor(readonly radii: Readonly<Vec3>) {
    super(ellipsoidCore(radii), null);
    Object.freeze(radii);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, radii: [...this.radii] };
  }
}

export function ellipsoidCore([x, y, z]: Readonly<Vec3>): Core {
  if (x === y && y === z) return sphereCore(x);
  const core = new Core(Kind.Ellipsoid);
  core.extent.set(x, y, z);
  core.innerRadius = Math.min(x, y, z);
  return measureCore(core, 'curved', Math.max(x, y, z));
}

/** Makes an ellipsoid from its radii along X, Y and Z. */
export function ellipsoid(options: { radii: VectorLike }): Ellipsoid {
  const { radii } = readObject(options, "ellipsoid's argument", '{ radii: [1, 2, 3] }');
  return new Ellipsoid(readLengths(radii, 'ellipsoid radii', 3) as Vec3);
}
