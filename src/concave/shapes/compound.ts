import { isList, readObject } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import { Frame } from '../../math/frame.ts';
import { type ChildCollider, colliderToJSON, copyCollider, createPlaced } from '../../shapes/collider.ts';
import type { Collider, ShapeJSON } from '../../shapes/shape.ts';
import { Assembly, createPiece, type Piece } from '../assembly.ts';
import { assemblyOfChild, ConcaveShape } from '../engine.ts';

/** Nesting is flattened, so a few levels that each repeat the last could otherwise ask for any amount of memory. */
const MOST_PIECES = 2 ** 20;

/** Several colliders that move as one. */
export class Compound extends ConcaveShape {
  readonly type = 'compound';

  /** @internal */
  constructor(
    readonly children: readonly ChildCollider[],
    pieces: Piece[],
  ) {
    super(new Assembly(pieces));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, children: this.children.map(colliderToJSON) };
  }
}

/** Makes one shape of several colliders, which may be compounds themselves. Results name the child as their `part`. */
export function compound(options: { children: readonly Collider[] }): Compound {
  const { children } = readObject(options, "compound's argument", '{ children: [{ shape, position }] }');
  return new Compound(...readChildren(children, 'compound'));
}

/** @internal Checks and copies a shape's children, and places all their pieces. */
export function readChildren(given: readonly Collider[], type: string): [readonly ChildCollider[], Piece[]] {
  if (!isList(given) || given.length <= 0) {
    refuse('INVALID_SHAPE', `${type} children`, 'a list of at least one collider', given);
  }
  const placed = createPlaced();
  const pieces: Piece[] = [];
  const children = Array.from(given, (child, part) => {
    const name = `${type} children[${part}]`;
    const copy = copyCollider(child, name, placed);
    const inner = assemblyOfChild(copy.shape, `${name}.shape`).pieces;
    if (pieces.length + inner.length > MOST_PIECES) {
      throw new OsculateError(
        'LIMIT_EXCEEDED',
        `A ${type} holds at most ${MOST_PIECES} shapes, nested ones included. Use a mesh, or bodies in a World.`,
      );
    }
    for (const { body, frame, radius, core } of inner) {
      pieces.push(createPiece(body, new Frame().setProduct(placed.frame, frame), radius, part, core));
    }
    return copy;
  });
  return [Object.freeze(children), pieces];
}
