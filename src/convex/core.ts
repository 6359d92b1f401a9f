import { nestedSupport } from '../core/nesting.ts';
import type { SupportField } from '../math/hull/support-field.ts';
import { Vector } from '../math/vector.ts';

export const enum Kind {
  Point,
  Segment,
  Box,
  /** The hull of a few `vertices`, scanned in turn. */
  Points,
  /** The hull of many `vertices`, looked up in `field`. */
  Field,
  Cylinder,
  Cone,
  Ellipsoid,
  /** Anything else, through `custom`. */
  Custom,
}

export type SupportFunction = (direction: Vector, out: Vector) => void;

/** Returns whether it settled the pair. With `untilTouching` it may stop with no more than the lower bound. */
export type AxialSolver = (untilTouching: boolean) => boolean;

/** A polytope's corners, flat, and its faces as index lists, anticlockwise from outside. */
export interface Outline {
  readonly vertices: Float64Array;
  readonly faces: readonly (readonly number[])[];
}

/** The support function of a core that is built on `operands`. Only one that is built on others of its kind can nest. */
export function composedSupport(support: SupportFunction, ...operands: Core[]): SupportFunction {
  return operands.some(({ kind }) => kind === Kind.Custom)
    ? nestedSupport(support, () => new Vector(Number.NaN))
    : support;
}

const NO_VERTICES = /* @__PURE__ */ new Float64Array(0);

/**
 * What the solvers see of a convex shape: a sharp core, grown by `radius`. All kinds share this one layout, which keeps
 * the solvers monomorphic. A tree makes one core of kind `Points` and rewrites it for each triangle that it visits.
 */
export class Core {
  /** Box: the half extents. Ellipsoid: the radii. Cylinder, cone: radius, half height, radius. Segment: half of it. */
  readonly extent = new Vector();
  /**
   * A point of the core, well inside where there is an inside. The solvers build proofs on it, so the middle of a
   * bounding box will not do. Points and segments are centred on it.
   */
  readonly center = new Vector();
  radius = 0;
  /** The sharp core holds a ball of this radius about `center`; 0 where none is known. */
  innerRadius = 0;
  /** Half the diagonal of the shape's bounding box, radius included. */
  size = 0;
  /** The size of the smallest curved piece of the core; 0 for a polytope, which the solvers settle exactly. */
  curvedSize = 0;
  /** No point of the shape, radius included, is farther than this from the model's origin. */
  reach = 0;
  /** Flat; the first `vertexCount` points count. */
  vertices: Float64Array = NO_VERTICES;
  vertexCount = 0;
  field: SupportField | null = null;
  custom: SupportFunction | null = null;
  /** For boxes and hulls. Only the methods that work on faces and edges ask for it. */
  outline: (() => Outline) | null = null;
  /** For hulls: which of the caller's points is farthest along a direction. */
  pointAlong: ((direction: Vector) => number) | null = null;
  /** Cylinders and cones bring their own solver, so that a bundle with neither leaves it out. */
  solveAxial: AxialSolver | null = null;

  constructor(public kind: Kind) {}
}
