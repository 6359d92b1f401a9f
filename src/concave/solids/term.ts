// A CSG solid as a formula: unions and intersections of placed bodies and of their complements.
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import { Finding } from '../../shapes/engine.ts';
import { roundedSupport } from '../../shapes/support.ts';
import { measure } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import type { Piece } from '../assembly.ts';
import { Form } from '../bodies/body.ts';
import { Box } from '../walk/box.ts';
import { probePrimitive } from './primitives.ts';

/** Of a convex body's size. It has to be well under the grain. */
const READING_TOLERANCE = 1e-11;
const MOST_SETTLING_STEPS = 16;
/** Surfaces whose normals have a smaller cosine than this are as good as opposite, and meet nowhere near. */
const OPPOSITE = -1 + 1e-12;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  pair: new ConvexPair(),
  found: new Finding(),
  last: new Vector(),
  along: new Vector(),
}));

/** The side of a solid that a point is on. The `value` is negative inside, and never farther from 0 than the distance. */
export interface Reading {
  readonly value: number;
  /** Outward, and of unit length. */
  readonly normal: Vector;
}

export type Term = Literal | Group;

/** A convex body, a half-space or a solid of triangles; with a `sign` of -1, all that is outside it. */
export class Literal implements Reading {
  value = Number.NaN;
  readonly normal = new Vector();
  /** For a solid of triangles, the nearest one at the last reading. */
  leaf = -1;
  /** A ball around the body. */
  readonly center = new Vector();
  readonly reach: number;
  private keptCore: Core | null = null;

  constructor(
    readonly piece: Piece,
    readonly sign: number,
  ) {
    const { body, frame, radius } = piece;
    frame.toOuter(this.center.load(body.hierarchy.boxes), this.center);
    this.reach = body.form === Form.HalfSpace ? Number.POSITIVE_INFINITY : body.hierarchy.boxes[Box.Size] + radius;
  }

  /** Whether its body is convex, with a curved surface. */
  get isCurved(): boolean {
    const { core } = this.piece;
    return core !== null && core.radius + core.curvedSize > 0;
  }

  /** A convex body where it is in the solid, its radius included. */
  get placedCore(): Core {
    this.keptCore ??= placeCore(this);
    return this.keptCore;
  }

  /** The exact signed distance. The reading holds until the next. */
  read(point: Vector): Reading {
    const { body, frame, core } = this.piece;
    const { pair, found } = scratch.get();
    const local = frame.toLocal(point, pair.frame.origin);
    if (core === null) body.probe(local, Number.POSITIVE_INFINITY, found);
    else if (!probePrimitive(core, local, found)) {
      pair.a = core;
      pair.tolerance = READING_TOLERANCE * core.size;
      measure(pair);
      found.distance = pair.distance;
      found.normal.copy(pair.normal);
    }
    this.value = this.sign * found.distance;
    this.leaf = found.triangleA;
    frame.rotate(this.sign > 0 ? found.normal : found.normal.negate(found.normal), this.normal);
    return this;
  }

  /** The same with each body replaced, and complemented if `sign` is -1. */
  map(replace: (piece: Piece) => Piece, sign: number): Term {
    return new Literal(replace(this.piece), this.sign * sign);
  }
}

/** The union (`sign` 1) or the intersection (`sign` -1) of terms. */
export class Group {
  readonly terms: Term[];
  /** The term that decided the last reading. */
  decisive!: Term;
  private readonly blank: Reading;

  constructor(
    readonly sign: number,
    terms: Term[],
  ) {
    this.terms = terms.flatMap(function unwrap(term): Term | Term[] {
      const merges = term instanceof Group && (term.sign === sign || term.terms.length === 1);
      return merges ? term.terms.flatMap(unwrap) : term;
    });
    this.blank = { value: sign * Number.POSITIVE_INFINITY, normal: new Vector() };
  }

  read(point: Vector): Reading {
    const { sign } = this;
    let best = this.blank;
    for (const term of this.terms) {
      if (term instanceof Literal && term.sign === sign) {
        const { x, y, z } = term.center;
        const gap = Math.sqrt((point.x - x) ** 2 + (point.y - y) ** 2 + (point.z - z) ** 2) - term.reach;
        if (gap > sign * best.value) continue;
      }
      const reading = term.read(point);
      if (sign * reading.value >= sign * best.value) continue;
      best = reading;
      this.decisive = term;
    }
    return best;
  }

  map(replace: (piece: Piece) => Piece, sign: number): Group {
    const terms = this.terms.map((term) => term.map(replace, sign));
    return new Group(this.sign * sign, terms);
  }
}

/** Sides 0 to 2 point along X, Y and Z, and sides 3 to 5 against them. */
export function alongAxis(side: number): Vector {
  return new Vector().copyList([0, 1, 2].map((axis) => (axis !== side % 3 ? 0 : side < 3 ? 1 : -1)));
}

export function literalsOf(term: Term): Literal[] {
  return term instanceof Literal ? [term] : term.terms.flatMap(literalsOf);
}

/** Moves a point to a place nearby that is truly inside, by about `grain`. Returns false if it finds none. */
export function settle(term: Pick<Term, 'read'>, point: Vector, grain: number): boolean {
  const { last, along } = scratch.get();
  last.set(0, 0, 0);
  for (let step = 0; step < MOST_SETTLING_STEPS; step++) {
    const { value, normal } = term.read(point);
    if (value < -grain / 4) return true;
    // Sliding along the last surface reaches an acute edge at once, where projecting to and fro would creep.
    const cosine = normal.dot(last);
    along.addScaled(normal, last, cosine < 0 && cosine > OPPOSITE ? -cosine : 0);
    if (!Number.isFinite(value)) break;
    point.addScaled(point, along, -(value + grain) / along.dot(normal));
    last.copy(normal);
  }
  return false;
}

function placeCore({ piece, center, reach }: Literal): Core {
  const { frame } = piece;
  const core = new Core(Kind.Custom);
  const along = new Vector();
  core.custom = (direction: Vector, out: Vector): void => {
    roundedSupport(piece.core as Core, frame.unrotate(direction, along), out);
    frame.toOuter(out, out);
  };
  frame.toOuter((piece.core as Core).center, core.center);
  core.size = reach;
  core.reach = center.length() + reach;
  return core;
}
