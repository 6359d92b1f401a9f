// The cores of the primitive shapes. Scaling may turn one primitive into another.

import type { Vec3 } from '../core/types.ts';
import { hypot } from '../math/elementary.ts';
import { Core, Kind, type Outline } from './core.ts';
import { measureCore } from './extent.ts';
import { solveAxial } from './solvers/axial.ts';

export function sphereCore(radius: number): Core {
  const core = new Core(Kind.Point);
  core.radius = radius;
  return measureCore(core, 'flat', radius);
}

export function capsuleCore(from: Readonly<Vec3>, to: Readonly<Vec3>, radius: number): Core {
  const core = new Core(Kind.Segment);
  core.center.copyList(from.map((start, axis) => (start + to[axis]) / 2));
  core.extent.copyList(from.map((start, axis) => (to[axis] - start) / 2));
  core.radius = radius;
  return measureCore(core, 'flat', Math.max(hypot(...from), hypot(...to)) + radius);
}

/** Bit `axis` of a corner's index is set when it lies on that axis's positive side. */
const FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function boxCore(halfExtents: ArrayLike<number>): Core {
  const core = new Core(Kind.Box);
  core.extent.copyList(halfExtents);
  core.innerRadius = Math.min(...core.extent.toTuple());
  core.outline = (): Outline => ({
    vertices: new Float64Array(24).map((_, i) => ((i / 3) & (1 << (i % 3)) ? 1 : -1) * halfExtents[i % 3]),
    faces: FACES,
  });
  return measureCore(core, 'flat');
}

export function axialCore(kind: Kind.Cylinder | Kind.Cone, halfHeight: number, radius: number): Core {
  const core = new Core(kind);
  core.extent.set(radius, halfHeight, radius);
  core.innerRadius = Math.min(halfHeight, radius);
  core.solveAxial = solveAxial;
  if (kind === Kind.Cone) {
    core.center.y = -halfHeight / 3;
    const slope = radius && radius / hypot(radius, 2 * halfHeight);
    core.innerRadius = (halfHeight * Math.min(2, 4 * slope)) / 3;
  }
  return measureCore(core, 'curved', hypot(halfHeight, radius));
}

export function ellipsoidCore([x, y, z]: Readonly<Vec3>): Core {
  if (x === y && y === z) return sphereCore(x);
  const core = new Core(Kind.Ellipsoid);
  core.extent.set(x, y, z);
  core.innerRadius = Math.min(x, y, z);
  return measureCore(core, 'curved', Math.max(x, y, z));
}
