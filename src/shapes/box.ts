import { readLengths, readObject } from '../base/checks.ts';
import type { Vec3, VectorLike } from '../base/types.ts';
import { Core, Kind, type Outline } from './core.ts';
import { measureCore } from './extent.ts';
import { Shape, type ShapeJSON } from './shape.ts';

/** A box centred on the model's origin. */
export class Box extends Shape {
  readonly type = 'box';

  /** @internal */
  constructor(readonly halfExtents: Readonly<Vec3>) {
    super(boxCore(halfExtents), null);
    Object.freeze(halfExtents);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, halfExtents: [...this.halfExtents] };
  }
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

export function boxCore(halfExtents: VectorLike): Core {
  const core = new Core(Kind.Box);
  core.extent.copyList(halfExtents);
  core.innerRadius = Math.min(...core.extent.toTuple());
  core.outline = (): Outline => ({
    vertices: new Float64Array(24).map((_, i) => ((i / 3) & (1 << (i % 3)) ? 1 : -1) * halfExtents[i % 3]),
    faces: FACES,
  });
  return measureCore(core, 'flat');
}

/** Makes a box from half its width, height and depth. Any of them may be 0. */
export function box(options: { halfExtents: VectorLike }): Box {
  const { halfExtents } = readObject(options, "box's argument", '{ halfExtents: [1, 1, 1] }');
  return new Box(readLengths(halfExtents, 'box halfExtents', 3) as Vec3);
}
