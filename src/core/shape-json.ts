// Reads shape JSON in either dimension. It is a constructor's argument plus `type`, and the constructor checks it.
import { OsculateError, refuse } from './errors.ts';

/** The shapes of one dimension. */
export interface ShapeCatalogue<S> {
  constructors: Record<string, (options: never) => S>;
  isShape(value: unknown): value is S;
}

/** Far above real use, and far below the depth that would overflow the stack. */
const DEEPEST = 64;

/** For stored shapes, as JSON or as bytes. */
export function checkDepth(depth: number): void {
  if (depth <= DEEPEST) return;
  throw new OsculateError('LIMIT_EXCEEDED', `Shapes are nested more than ${DEEPEST} deep. Flatten the nesting.`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function readShapeJSON<S>(json: unknown, catalogue: ShapeCatalogue<S>, name = 'shape', depth = 0): S {
  const { constructors } = catalogue;
  if (catalogue.isShape(json)) return json;
  if (!isRecord(json)) refuse('INVALID_SHAPE', name, 'an object such as { "type": "box", "halfExtents": [...] }', json);
  checkDepth(depth);
  const { type, a, b, children } = json;
  if (typeof type !== 'string' || !Object.hasOwn(constructors, type)) {
    refuse('INVALID_SHAPE', `${name}.type`, `one of ${Object.keys(constructors).join(', ')}`, type);
  }

  // Shapes hold others in three ways: directly as `shape`, in the colliders `a` and `b`, or in a list of `children`.
  const withShape = (holder: unknown, path: string): unknown =>
    isRecord(holder) && 'shape' in holder
      ? { ...holder, shape: readShapeJSON(holder.shape, catalogue, `${path}.shape`, depth + 1) }
      : holder;
  const options = {
    ...(withShape(json, name) as object),
    a: withShape(a, `${name}.a`),
    b: withShape(b, `${name}.b`),
    children: Array.isArray(children)
      ? children.map((child, i) => withShape(child, `${name}.children[${i}]`))
      : children,
  };
  return constructors[type](options as never);
}
