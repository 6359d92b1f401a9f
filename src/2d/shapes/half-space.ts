import { readObject, toList } from '../../core/checks.ts';
import type { VectorLike } from '../../core/types.ts';
import { readDirection } from '../geometry/collider.ts';
import { HalfSpaceGeometry } from '../geometry/half-space.ts';
import { type BaseShape, concave, type Shape } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { engine } from '../query/engine.ts';

export type HalfSpace = BaseShape & Readonly<{ type: 'halfSpace'; normal: readonly number[] }>;

/** Everything on or behind a line through the origin: solid on the side opposite `normal`. */
export function halfSpace(options: { normal: VectorLike }): Shape {
  const { normal } = readObject(options, 'halfSpace options', '{ normal: [0, 1] }');
  const up = readDirection(normal, 'normal', new Vector(), 'INVALID_SHAPE');
  return concave({ type: 'halfSpace', normal: Array.from(toList(normal)) }, new HalfSpaceGeometry(up, 0), engine);
}
