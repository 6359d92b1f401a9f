// Limits on shapes that hold other shapes, in both dimensions. Past them the stack would overflow, or a shape that is
// shared at every level would double the work with each.

import { Scratch } from './context.ts';
import { OsculateError } from './errors.ts';

const MOST_LEVELS = 512;
/** For one direction, counting a shared operand each time that it is asked anew. */
const MOST_SUPPORT_CALLS = 2 ** 16;
/** JSON cannot share, so it spells out a shape each time that it is used. */
const MOST_JSON_SHAPES = 2 ** 20;

type Support<V> = (direction: V, out: V) => void;

/** Of whichever recursion is under way. */
const nesting = { levels: 0, count: 0 };

function enter(most: number, what: string): void {
  if (nesting.levels === 0) nesting.count = 0;
  if (nesting.levels < MOST_LEVELS && ++nesting.count <= most) {
    nesting.levels++;
    return;
  }
  const fault =
    nesting.levels < MOST_LEVELS
      ? `This shape repeats others so often that it needs over ${most} ${what}`
      : `Shapes are nested more than ${MOST_LEVELS} deep`;
  throw new OsculateError('LIMIT_EXCEEDED', `${fault}. Flatten the nesting.`);
}

/** The JSON of a shape that another holds. */
export function nestedJSON<JSON>(shape: { toJSON(): JSON }): JSON {
  enter(MOST_JSON_SHAPES, 'shapes of JSON');
  try {
    return shape.toJSON();
  } finally {
    nesting.levels--;
  }
}

/**
 * Wraps the support function of a shape that is built on others. It keeps its last two answers, so an operand that is
 * shared, or shared and mirrored, is worked out once.
 */
export function nestedSupport<V extends { copy(other: V): V; equals(other: V): boolean }>(
  support: Support<V>,
  create: () => V,
): Support<V> {
  const known = [0, 1].map(() => ({ direction: create(), point: create() }));
  const asked = new Scratch(create);
  let oldest = 0;
  return (direction: V, out: V): void => {
    const match = known[+known[1].direction.equals(direction)];
    if (match.direction.equals(direction)) {
      out.copy(match.point);
      return;
    }
    // The operands may write to `direction`.
    const kept = asked.get().copy(direction);
    enter(MOST_SUPPORT_CALLS, 'support points for one direction');
    try {
      support(direction, out);
    } finally {
      nesting.levels--;
    }
    known[oldest].direction.copy(kept);
    known[oldest].point.copy(out);
    oldest ^= 1;
  };
}
