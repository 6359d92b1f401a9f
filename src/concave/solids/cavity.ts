// Round a centred peg every strip of a bore is equally near, and cells would have to prove that one strip at a time.
// This bound covers them all at once.
import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../../shapes/core.ts';
import { type Group, Literal } from './term.ts';

// No user code runs between filling and reading these, so they need no nesting.
const point = /* @__PURE__ */ new Vector();

/** The points within `radius` of a spine: a ball, a capsule, or a cylinder that is taken to have no ends. */
export class Cavity {
  private readonly center = new Vector();
  private readonly axis = new Vector();
  private readonly halfLength: number;
  private readonly radius: number;

  private constructor(core: Core, frame: Frame) {
    const isBore = core.kind === Kind.Cylinder;
    frame.toOuter(core.center, this.center);
    frame.rotate(findHalfSpine(core, point), this.axis).normalize();
    this.halfLength = isBore ? Number.POSITIVE_INFINITY : point.length();
    this.radius = isBore ? core.extent.x : core.radius;
  }

  /** What a cutter takes away, if that is round. A cylinder's holds only between its ends. */
  static of({ piece: { core, frame } }: Literal): Cavity | null {
    return core && (core.kind <= Kind.Segment || isSharp(core, Kind.Cylinder)) ? new Cavity(core, frame) : null;
  }

  /**
   * The least that the gap can be between the wall and a core in `frame`, its radius included; if negative, the most
   * that the depth can be. The distance from a spine is convex, so it is greatest at an end or a corner.
   */
  clearance(core: Core, frame: Frame): number {
    let farthest = 0;
    if (core.kind === Kind.Points) {
      for (let at = 0; at < 3 * core.vertexCount; at += 3) {
        farthest = Math.max(farthest, this.fromSpine(frame.toOuter(point.load(core.vertices, at), point)));
      }
    } else if (isRound(core)) {
      for (let end = -1; end <= 1; end += 2) {
        point.addScaled(core.center, findHalfSpine(core, point), end);
        farthest = Math.max(farthest, this.fromSpine(frame.toOuter(point, point)));
      }
      if (core.kind === Kind.Cylinder) farthest += core.extent.x;
    } else return Number.NEGATIVE_INFINITY;
    return this.radius - farthest - core.radius;
  }

  /** The same for a solid in `frame`, by the round bodies that hold all of it. */
  clearanceOfAll(all: Group, frame: Frame, spare: Frame): number {
    let most = Number.NEGATIVE_INFINITY;
    for (const term of all.terms) {
      const core = term instanceof Literal && term.sign > 0 ? term.piece.core : null;
      if (core === null || !isRound(core)) continue;
      most = Math.max(most, this.clearance(core, spare.setProduct(frame, (term as Literal).piece.frame)));
    }
    return most;
  }

  /** Overwrites its argument. */
  private fromSpine(offset: Vector): number {
    const { axis, halfLength } = this;
    const along = offset.subtract(offset, this.center).dot(axis);
    return offset.addScaled(offset, axis, -Math.min(Math.max(along, -halfLength), halfLength)).length();
  }
}

export function isSharp(core: Core | null, kind: Kind): boolean {
  return core?.kind === kind && core.radius === 0;
}

function isRound({ kind }: Core): boolean {
  return kind <= Kind.Segment || kind === Kind.Cylinder;
}

function findHalfSpine({ kind, extent }: Core, out: Vector): Vector {
  return kind === Kind.Segment ? out.copy(extent) : out.set(0, kind === Kind.Cylinder ? extent.y : 0, 0);
}
