// Round a centred peg every strip of a bore is equally near, and cells would have to prove that one strip at a time.
// This bound covers them all at once.
import { Frame } from '../../../math/frame.ts';
import { Vector } from '../../../math/vector.ts';
import { type Core, Kind } from '../../../shapes/core.ts';
import { ROUNDING } from '../../walk/box.ts';
import { type Group, Literal } from '../term.ts';

// No user code runs between filling and reading these, so they need no nesting.
const point = /* @__PURE__ */ new Vector();
const placed = /* @__PURE__ */ new Frame();

/** The points within `radius` of a spine: a ball, a capsule, or a cylinder that is taken to have no ends. */
export class Cavity {
  private readonly center = new Vector();
  private readonly axis = new Vector();
  private readonly halfLength: number;
  private readonly radius: number;
  /** From the spine, as of the last clearance. */
  private readonly farthest = new Vector();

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
    this.farthest.set(0, 0, 0);
    if (core.kind === Kind.Points) {
      for (let at = 0; at < 3 * core.vertexCount; at += 3)
        this.reachTo(frame.toOuter(point.load(core.vertices, at), point));
    } else if (isRound(core)) {
      for (let end = -1; end <= 1; end += 2) {
        this.reachTo(frame.toOuter(point.addScaled(core.center, findHalfSpine(core, point), end), point));
      }
    } else return Number.NEGATIVE_INFINITY;
    return this.radius - this.farthest.length() - core.radius - (core.kind === Kind.Cylinder ? core.extent.x : 0);
  }

  /** Moves a point round the spine to the wall, on the side where the last clearance was least. */
  turnToNarrowest(place: Vector): void {
    const reach = this.farthest.length();
    if (reach <= ROUNDING * this.radius) return;
    place.subtract(place, this.fromSpine(point.copy(place))).addScaled(place, this.farthest, this.radius / reach);
  }

  /** The same for a solid in `frame`, by the round bodies that hold all of it. */
  clearanceOfAll(all: Group, frame: Frame): number {
    let most = Number.NEGATIVE_INFINITY;
    for (const term of all.terms) {
      const core = term instanceof Literal && term.sign > 0 ? term.piece.core : null;
      if (core === null || !isRound(core)) continue;
      most = Math.max(most, this.clearance(core, placed.setProduct(frame, (term as Literal).piece.frame)));
    }
    return most;
  }

  /** This and the next overwrite their argument. */
  private reachTo(place: Vector): void {
    const { farthest } = this;
    if (this.fromSpine(place).dot(place) > farthest.dot(farthest)) farthest.copy(place);
  }

  private fromSpine(place: Vector): Vector {
    const { axis, halfLength } = this;
    const along = place.subtract(place, this.center).dot(axis);
    return place.addScaled(place, axis, -Math.min(Math.max(along, -halfLength), halfLength));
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
