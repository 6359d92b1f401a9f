// A CSG solid as a formula: unions and intersections of placed bodies and of their complements.
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../../shapes/core.ts';
import { Finding } from '../../shapes/engine.ts';
import { measure } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import type { Piece } from '../assembly.ts';
import { Form } from '../bodies/body.ts';
import { Box } from '../walk/box.ts';

/** Of a convex body's size. It has to be well under the grain. */
const READING_TOLERANCE = 1e-11;
const MOST_SETTLING_STEPS = 16;
/** Surfaces whose normals have a smaller cosine than this are as good as opposite, and meet nowhere near. */
const OPPOSITE = -1 + 1e-12;

const scratch = /* @__PURE__ */ new Scratch(() => ({ pair: new ConvexPair(), found: new Finding() }));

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
  /** A ball around the body. */
  readonly center = new Vector();
  readonly reach: number;

  constructor(
    readonly piece: Piece,
    readonly sign: number,
  ) {
    const { body, frame, radius } = piece;
    frame.toOuter(this.center.load(body.hierarchy.boxes), this.center);
    this.reach = body.form === Form.HalfSpace ? Number.POSITIVE_INFINITY : body.hierarchy.boxes[Box.Size] + radius;
  }

  /** The exact signed distance. The reading holds until the next. */
  read(point: Vector): Reading {
    const { body, frame, core } = this.piece;
    const { pair, found } = scratch.get();
    const local = frame.toLocal(point, pair.frame.origin);
    if (core === null) body.probe(local, Number.POSITIVE_INFINITY, found);
    else if (core.kind === Kind.Box || core.kind === Kind.Cylinder) probeBlock(core, local, found);
    else {
      pair.a = core;
      pair.tolerance = READING_TOLERANCE * core.size;
      measure(pair);
      found.distance = pair.distance;
      found.normal.copy(pair.normal);
    }
    this.value = this.sign * found.distance;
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
export function settle(term: Term, point: Vector, grain: number): boolean {
  const [last, along] = [new Vector(), new Vector()];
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

/** Boxes and cylinders are most of CSG, and the solvers are slow from inside them. A cylinder is a turned rectangle. */
function probeBlock({ kind, extent, radius }: Core, { x, y, z }: Vector, out: Finding): void {
  const { normal } = out;
  const round = kind === Kind.Cylinder;
  const radial = round ? Math.sqrt(x * x + z * z) : Math.abs(x);
  const pastX = radial - extent.x;
  const pastY = Math.abs(y) - extent.y;
  const pastZ = round ? Number.NEGATIVE_INFINITY : Math.abs(z) - extent.z;
  const most = Math.max(pastX, pastY, pastZ);
  if (most > 0) normal.set(Math.max(pastX, 0), Math.max(pastY, 0), Math.max(pastZ, 0));
  else normal.set(+(pastX === most), +(pastX < most && pastY === most), +(pastX < most && pastY < most));
  out.distance = (most > 0 ? normal.length() : most) - radius;
  const outward = normal.x;
  if (radial > 0) normal.x *= x / radial;
  if (y < 0) normal.y = -normal.y;
  normal.z = round && radial > 0 ? (outward * z) / radial : z < 0 ? -normal.z : normal.z;
  normal.normalize();
}
