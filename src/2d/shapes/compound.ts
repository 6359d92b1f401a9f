import { readObject } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { Core } from '../convex/core.ts';
import { copyCollider, readCollider } from '../geometry/collider.ts';
import { CompoundGeometry, createSubShape } from '../geometry/compound.ts';
import { type BaseShape, type Collider, concave, Placed } from '../geometry/shape.ts';
import { engine } from '../query/engine.ts';

export type Compound = BaseShape & Readonly<{ type: 'compound'; children: readonly Collider[] }>;

/** The union of some colliders, which may be compounds. Results name the top-level child as `part`. */
export function compound(options: { children: readonly Collider[] }): Compound {
  const { children } = readObject(options, 'compound options', '{ children: [{ shape, position }] }');
  if (!Array.isArray(children) || children.length === 0) {
    refuse('INVALID_SHAPE', 'compound children', 'a list of at least one collider', children);
  }
  const subShapes = Array.from(children, (child, part) => {
    const { core, geometry, transform } = readCollider(child, `children[${part}]`, new Placed());
    return createSubShape(geometry ?? (core as Core), part, transform);
  });
  return concave({ type: 'compound', children: children.map(copyCollider) }, new CompoundGeometry(subShapes), engine);
}
