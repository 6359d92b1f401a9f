import { isList, readObject } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { type ChildCollider, colliderToJSON, copyCollider, createPlaced } from '../geometry/collider.ts';
import { type Collider, requireRigid, type ShapeJSON } from '../geometry/shape.ts';
import { countOf, type SubShape, SubShapeList, treeOf } from '../geometry/sub-shapes.ts';
import { ConcaveShape } from '../query/engine.ts';

/** Nesting is flattened, so a few levels that each repeat the last could otherwise ask for any amount of memory. */
const MOST_SUB_SHAPES = 2 ** 20;

/** Several colliders that move as one. */
export class Compound extends ConcaveShape {
  readonly type = 'compound';

  /** @internal */
  constructor(
    readonly children: readonly ChildCollider[],
    subShapes: SubShape[],
  ) {
    super(new SubShapeList(subShapes));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, children: this.children.map(colliderToJSON) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, children: this.children };
  }
}

/** Makes one shape of several colliders, which may be compounds themselves. Results name the child as their `part`. */
export function compound(options: { children: readonly Collider[] }): Compound {
  const { children } = readObject(options, "compound's argument", '{ children: [{ shape, position }] }');
  return new Compound(...readChildren(children, 'compound'));
}

/** @internal Checks and copies a shape's children, and places all their sub-shapes. */
export function readChildren(given: readonly Collider[], type: string): [readonly ChildCollider[], SubShape[]] {
  if (!isList(given) || given.length <= 0) {
    refuse('INVALID_SHAPE', `${type} children`, 'a list of at least one collider', given);
  }
  const placed = createPlaced();
  const subShapes: SubShape[] = [];
  const children = Array.from(given, (child, part) => {
    const name = `${type} children[${part}]`;
    const copy = copyCollider(child, name, placed);
    const inner = treeOf(requireRigid(copy.shape, `${name}.shape`));
    if (subShapes.length + countOf(inner) > MOST_SUB_SHAPES) {
      throw new OsculateError(
        'LIMIT_EXCEEDED',
        `A ${type} holds at most ${MOST_SUB_SHAPES} shapes, nested ones included. Use a mesh, or bodies in a World.`,
      );
    }
    for (const subShape of inner.list()) subShapes.push(subShape.placed(placed.transform, part));
    return copy;
  });
  return [Object.freeze(children), subShapes];
}
