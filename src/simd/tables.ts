// Shapes as the records of layout.ts.

import type { Core } from '../convex/core.ts';
import { coreBounds } from '../convex/extent.ts';
import { CURVED_TOLERANCE, FLAT_TOLERANCE } from '../convex/solvers/tolerances.ts';
import type { Shape } from '../geometry/shape.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import type { ConvexHull } from '../shapes/convex-hull/convex-hull.ts';
import { type FieldTable, writeField } from './field-table.ts';
import type { Heap } from './heap.ts';
import { HEAP_START, LaneKind, ShapeField, TermField } from './layout.ts';
import { flatten, hullReach, Primitive, type Term } from './terms.ts';

/** Once the tables are this large, further shapes are left to the scalar solver. */
const MOST_BYTES = 2 ** 28;

/** The lanes' primitives, and the radii of balls about their origins that lie inside and around them. */
const PRIMITIVES: Record<Primitive, [kind: LaneKind, inner: number, outer: number]> = {
  [Primitive.Cube]: [LaneKind.Box, 1, Math.sqrt(3)],
  [Primitive.Ball]: [LaneKind.Ellipsoid, 1, 1],
  [Primitive.Cylinder]: [LaneKind.Cylinder, 1, Math.SQRT2],
  [Primitive.Cone]: [LaneKind.Cone, 0.59, 4 / 3],
  [Primitive.Points]: [LaneKind.Hull, 0, Math.sqrt(3)],
  [Primitive.Field]: [LaneKind.Hull, 0, Math.sqrt(3)],
};

const isZero = ({ x, y, z }: Vector): boolean => x === 0 && y === 0 && z === 0;

/** The radius of a ball inside a term: the map's least singular value is at least |det| / |adjugate|. */
function innerRadiusOf({ primitive, axes, hull }: Term): number {
  const unit = hull ? (hull.core as Core).innerRadius / hullReach(hull) : PRIMITIVES[primitive][1];
  const adjugate = axes.map((axis, i) => new Vector().cross(axis, axes[(i + 1) % 3]));
  const norm = Math.sqrt(adjugate.reduce((sum, row) => sum + row.dot(row), 0));
  return (unit * Math.abs(adjugate[0].dot(axes[2]))) / norm || 0;
}

/** The radius of a ball around a term: the map's greatest singular value is at most its Frobenius norm. */
function outerRadiusOf({ primitive, axes }: Term): number {
  return PRIMITIVES[primitive][2] * Math.sqrt(axes.reduce((sum, axis) => sum + axis.dot(axis), 0));
}

/** The kind and extent of a sum that the lanes take as one stretched primitive, which is several times as quick. */
function asPrimitive(terms: Term[]): [kind: LaneKind, extent: Vector] | null {
  if (terms.length === 0) return [LaneKind.Segment, new Vector()];
  const [{ primitive, axes }] = terms;
  const [x, y, z] = axes;
  if (terms.length > 1) return null;
  if (primitive === Primitive.Cube && isZero(y) && isZero(z)) return [LaneKind.Segment, x];
  if (x.y || x.z || y.x || y.z || z.x || z.y) return null;
  // A box is its own mirror image, and the closed forms count on positive extents.
  const extent = [x.x, y.y, z.z].map((length) => (primitive === Primitive.Cube ? Math.abs(length) : length));
  return [PRIMITIVES[primitive][0], new Vector(...extent)];
}

function setNumbers(record: DataView, offset: number, ...numbers: number[]): void {
  for (const [i, number] of numbers.entries()) record.setFloat64(offset + 8 * i, number, true);
}

function setRow(record: DataView, row: ShapeField, ...numbers: number[]): void {
  setNumbers(record, row, ...numbers);
  for (const [i, number] of numbers.entries()) record.setFloat32(ShapeField.Narrow + row / 2 + 4 * i, number, true);
}

class ShapeWriter {
  private readonly fields = new Map<ConvexHull, FieldTable>();

  constructor(private readonly heap: Heap) {}

  write(shape: Shape): number {
    const [address, record] = this.heap.allocate(ShapeField.Bytes);
    const terms = this.heap.end - HEAP_START < MOST_BYTES ? flatten(shape)?.terms : undefined;
    if (!terms) {
      record.setUint32(ShapeField.Kind, LaneKind.None, true);
      return address;
    }
    const core = shape.core as Core;
    const sumOver = (measure: (term: Term) => number): number => terms.reduce((sum, term) => sum + measure(term), 0);
    const [min, max] = [new Vector(), new Vector()];
    coreBounds(core, new Transform(), min, max);
    const [low, high] = [min.toTuple(), max.toTuple()];
    const center = core.center.toTuple();
    const farCorner = new Vector(...center.map((at, i) => Math.max(high[i] - at, at - low[i]) - core.radius));

    const [kind, extent] = asPrimitive(terms) ?? [LaneKind.Sum, new Vector(1, 1, 1)];
    const isSum = kind === LaneKind.Sum;
    const side = isSum ? this.writeSum(record, terms) : this.writePrimitive(record, 0, kind, terms[0]?.hull);
    const inner = Math.max(core.innerRadius, sumOver(innerRadiusOf));
    // A sum's rounding grows with each of its terms, even where they cancel.
    const outer = isSum ? sumOver(outerRadiusOf) : farCorner.length();
    const curved = CURVED_TOLERANCE * core.curvedSize || Number.POSITIVE_INFINITY;
    setRow(record, ShapeField.Extent, ...extent.toTuple(), side);
    setRow(record, ShapeField.Center, ...center, core.radius);
    setRow(record, ShapeField.Measures, inner, outer, FLAT_TOLERANCE * core.size, curved);
    setRow(record, ShapeField.BoxCenter, ...low.map((at, i) => (high[i] + at) / 2), core.radius);
    setRow(record, ShapeField.BoxExtent, ...low.map((at, i) => (high[i] - at) / 2 - core.radius));
    record.setUint32(ShapeField.NamesVertices, core.pointAlong ? 1 : 0, true);
    return address;
  }

  /** Returns the side of its support field, if it has one. */
  private writePrimitive(record: DataView, offset: number, kind: LaneKind, hull: ConvexHull | undefined): number {
    record.setUint32(offset + ShapeField.Kind, kind, true);
    if (!hull) return 0;
    const field = this.fields.get(hull) ?? writeField(this.heap, hull);
    this.fields.set(hull, field);
    record.setUint32(offset + ShapeField.Table, field.cells, true);
    return field.side;
  }

  /** Returns the number of terms. */
  private writeSum(record: DataView, terms: Term[]): number {
    const [address, table] = this.heap.allocate(TermField.Bytes * terms.length);
    terms.forEach(({ primitive, axes, hull }, i) => {
      const term = TermField.Bytes * i;
      setNumbers(table, term + TermField.Side, this.writePrimitive(table, term, PRIMITIVES[primitive][0], hull));
      setNumbers(table, term + TermField.Map, ...axes.flatMap((axis) => [...axis.toTuple(), 0]));
    });
    record.setUint32(ShapeField.Kind, LaneKind.Sum, true);
    record.setUint32(ShapeField.Table, address, true);
    return terms.length;
  }
}

/** Writes a record for each shape, of kind `None` if the lanes do not cover it, and returns their addresses. */
export function writeShapes(heap: Heap, shapes: readonly Shape[]): Uint32Array {
  const writer = new ShapeWriter(heap);
  const addresses = new Map([...new Set(shapes)].map((shape) => [shape, writer.write(shape)]));
  return Uint32Array.from(shapes, (shape) => addresses.get(shape) as number);
}
