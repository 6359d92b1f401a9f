// A CSG tree in positive form: unions and intersections, with every complement pushed down to the primitives. A point
// is classified by the min and max of its signed distances from those (Ricci 1973).

import { createObb, Obb } from '../../bvh/obb.ts';
import { type Core, Kind } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { measure } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { Scratch } from '../../core/context.ts';
import { Plane } from '../../geometry/cell.ts';
import { GeometryKind } from '../../geometry/geometry.ts';
import type { SubShape } from '../../geometry/sub-shapes.ts';
import { Vector } from '../../math/vector.ts';
import { findPrimitiveDistance } from './primitives.ts';

/** Of a convex primitive's size. It has to be well under the solid's epsilon. */
const DISTANCE_TOLERANCE = 1e-11;
/** A polytope with more faces than this is treated as a curved shape is. */
const MOST_FACES = 12;
const MOST_PROJECTIONS = 16;
/** Surfaces whose normals have a smaller cosine than this are as good as opposite, and meet nowhere near. */
const OPPOSITE = -1 + 1e-12;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  pair: new ConvexPair(),
  found: new QueryResult(),
  sample: new DistanceSample(),
  lastNormal: new Vector(),
  along: new Vector(),
}));

/** The side of a solid that a point is on. */
export class DistanceSample {
  /** Negative inside, and never farther from 0 than the distance. */
  value = Number.NaN;
  /** Outward, and of unit length. */
  readonly normal = new Vector();
  /** After an operation is evaluated: which of its operands gave the value. */
  operand: CsgNode | null = null;
  /** After a primitive of triangles is: the nearest one. */
  leaf = -1;
}

export interface Field {
  evaluate(point: Vector, out: DistanceSample): DistanceSample;
}

export type CsgNode = Primitive | Operation;

/** A convex shape, a half-space or a solid of triangles; or, as a cutter, all that is outside one. */
export class Primitive implements Field {
  /** A ball around the shape. */
  readonly center = new Vector();
  readonly radius: number;
  private knownFaces: Plane[] | null = null;

  constructor(
    readonly subShape: SubShape,
    readonly isCutter: boolean,
  ) {
    const { geometry, transform, radius } = subShape;
    transform.transformPoint(this.center.load(geometry.bvh.boxes), this.center);
    this.radius =
      geometry.kind === GeometryKind.HalfSpace ? Number.POSITIVE_INFINITY : geometry.bvh.boxes[Obb.Size] + radius;
  }

  /** Whether its shape is convex, with a curved surface. */
  get isCurved(): boolean {
    const { core } = this.subShape;
    return core !== null && core.radius + core.curvedSize > 0;
  }

  /** The planes of its shape's flat faces, facing out. Unless it `isCurved`, they are all of them or none. */
  get faces(): readonly Plane[] {
    const { core, transform } = this.subShape;
    this.knownFaces ??= (core?.radius === 0 ? findFaces(core) : []).map(([normal, point]) => {
      const plane = new Plane();
      transform.rotate(normal, plane.normal);
      return plane.through(transform.transformPoint(point, point));
    });
    return this.knownFaces;
  }

  /** The value is the exact signed distance. */
  evaluate(point: Vector, out: DistanceSample): DistanceSample {
    const { geometry, transform, core } = this.subShape;
    const { pair, found } = scratch.get();
    const local = transform.inverseTransformPoint(point, pair.transform.origin);
    if (core === null) geometry.closestPoint(local, Number.POSITIVE_INFINITY, found);
    else if (!findPrimitiveDistance(core, local, found)) {
      pair.a = core;
      pair.tolerance = DISTANCE_TOLERANCE * core.size;
      measure(pair);
      found.distance = pair.distance;
      found.normal.copy(pair.normal);
    }
    out.value = this.isCutter ? -found.distance : found.distance;
    out.leaf = found.triangleA;
    transform.rotate(this.isCutter ? found.normal.negate(found.normal) : found.normal, out.normal);
    return out;
  }

  /** A box around the solid, or null if it has none. */
  findBox(): Float64Array | null {
    if (this.isCutter || this.radius === Number.POSITIVE_INFINITY) return null;
    const box = createObb();
    this.subShape.fitBox(box);
    return box;
  }

  map(replace: (subShape: SubShape) => SubShape): CsgNode {
    return new Primitive(replace(this.subShape), this.isCutter);
  }

  complement(): CsgNode {
    return new Primitive(this.subShape, !this.isCutter);
  }

  primitives(): Primitive[] {
    return [this];
  }
}

/** A union or an intersection. Its operands are primitives, and operations of the other kind. */
export class Operation implements Field {
  readonly operands: readonly CsgNode[];

  constructor(
    readonly isUnion: boolean,
    operands: readonly CsgNode[],
  ) {
    this.operands = operands.flatMap(function flatten(node): CsgNode | CsgNode[] {
      const merges = node instanceof Operation && (node.isUnion === isUnion || node.operands.length === 1);
      return merges ? node.operands.flatMap(flatten) : node;
    });
  }

  evaluate(point: Vector, out: DistanceSample): DistanceSample {
    const { isUnion } = this;
    const sign = isUnion ? 1 : -1;
    let least = Number.POSITIVE_INFINITY;
    let decisive: CsgNode | null = null;
    let x = 0;
    let y = 0;
    let z = 0;
    for (const operand of this.operands) {
      const isBounded = operand instanceof Primitive && operand.isCutter !== isUnion;
      if (isBounded && out.normal.subtract(point, operand.center).length() - operand.radius > least) continue;
      if (sign * operand.evaluate(point, out).value >= least) continue;
      least = sign * out.value;
      decisive = operand;
      ({ x, y, z } = out.normal);
    }
    out.value = sign * least;
    out.operand = decisive;
    out.normal.set(x, y, z);
    return out;
  }

  map(replace: (subShape: SubShape) => SubShape): Operation {
    return new Operation(
      this.isUnion,
      this.operands.map((operand) => operand.map(replace)),
    );
  }

  complement(): Operation {
    return new Operation(
      !this.isUnion,
      this.operands.map((operand) => operand.complement()),
    );
  }

  primitives(): Primitive[] {
    return this.operands.flatMap((operand) => operand.primitives());
  }
}

export const unionOf = (operands: readonly CsgNode[]): Operation => new Operation(true, operands);
export const intersectionOf = (operands: readonly CsgNode[]): Operation => new Operation(false, operands);

/** Moves a point to a place nearby that is inside by about `epsilon`, by Newton's method. Returns false if it finds none. */
export function projectInside(field: Field, point: Vector, epsilon: number): boolean {
  const { sample, lastNormal, along } = scratch.get();
  lastNormal.set(0, 0, 0);
  for (let step = 0; step < MOST_PROJECTIONS; step++) {
    const { value, normal } = field.evaluate(point, sample);
    if (value < -epsilon / 4) return true;
    if (!Number.isFinite(value)) break;
    // Sliding along the last surface reaches an acute edge at once, where projecting to and fro would creep.
    const cosine = normal.dot(lastNormal);
    along.addScaled(normal, lastNormal, cosine < 0 && cosine > OPPOSITE ? -cosine : 0);
    point.addScaled(point, along, -(value + epsilon) / along.dot(normal));
    lastNormal.copy(normal);
  }
  return false;
}

/** The normal and a point of each flat face of a sharp core. */
function findFaces({ kind, extent, outline, innerRadius, vertexCount }: Core): [Vector, Vector][] {
  if (kind === Kind.Cylinder || kind === Kind.Cone) {
    return (kind === Kind.Cone ? [-1] : [-1, 1]).map((y) => [new Vector(0, y, 0), new Vector(0, y * extent.y, 0)]);
  }
  if (outline === null || vertexCount > 2 * MOST_FACES || (kind === Kind.Box && innerRadius === 0)) return [];
  const { vertices, faces } = outline();
  if (faces.length < 4 || faces.length > MOST_FACES) return [];
  return faces.map((face) => {
    const [first, ...rest] = face.map((corner) => new Vector().load(vertices, 3 * corner));
    const normal = new Vector();
    for (const corner of rest) corner.subtract(corner, first);
    for (let i = 1; i < rest.length; i++) normal.add(normal, new Vector().cross(rest[i - 1], rest[i]));
    normal.normalize();
    return [normal, first];
  });
}
