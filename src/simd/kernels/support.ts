// The support functions. A sharp core is a primitive of unit size, stretched along its axes, or a sum of such terms.
import { LaneKind, ShapeField, TermField } from '../layout';
import { findCells, takeFarthest } from './field';
import { Addresses, Row } from './gather';
import {
  add,
  at,
  choose,
  div,
  flipBy,
  isDouble,
  laneCount,
  less,
  mul,
  mulAdd,
  splat,
  sqrt,
  tiny,
  unless,
} from './lanes';
import { Matrix } from './rotation';
import { dot, Vec } from './vector';

/** A shape's sharp core in each lane, all of one kind, about its centre. */
@unmanaged
export class Core<T> {
  table: v128;

  @inline
  static temporary<T>(): Core<T> {
    return changetype<Core<T>>(memory.data(80, 16));
  }

  @inline
  get extent(): Row<T> {
    return at<Row<T>>(changetype<usize>(this), 1);
  }

  /** Of a hull's support field; for a sum, the number of its terms. */
  @inline
  get side(): v128 {
    return this.extent.w;
  }

  @inline
  gather(kind: LaneKind, shapes: Addresses<T>): void {
    this.extent.gatherFromShapes(shapes, ShapeField.Extent);
    if (kind >= LaneKind.Hull) this.table = shapes.integer(ShapeField.Table);
  }

  /** Writes each core's farthest point along a direction. For hulls it returns what `takeFarthest` does. */
  @inline
  support(kind: LaneKind, direction: Vec<T>, out: Vec<T>): v128 {
    if (kind !== LaneKind.Sum) return this.primitiveSupport(kind, direction, out);
    const vertices = sumSupport<T>(this, direction, out);
    out.multiply(out, this.extent);
    return vertices;
  }

  /** A direction that has no part to normalize gives the centre, or a point on the axis, which is then as far. */
  @inline
  primitiveSupport(kind: LaneKind, direction: Vec<T>, out: Vec<T>): v128 {
    const extent = this.extent;
    const extentX = extent.x;
    const extentY = extent.y;
    const extentZ = extent.z;
    const x = mul<T>(direction.x, extentX);
    const y = mul<T>(direction.y, extentY);
    const z = mul<T>(direction.z, extentZ);
    let vertices = i32x4.splat(0);
    if (kind === LaneKind.Hull) {
      vertices = takeFarthest<T>(findCells<T>(this.table, this.side, out.set(x, y, z)), extent, out);
    } else if (kind === LaneKind.Box) {
      out.set(flipBy<T>(extentX, x), flipBy<T>(extentY, y), flipBy<T>(extentZ, z));
    } else if (kind === LaneKind.Segment) {
      const along = add<T>(add<T>(x, y), z);
      out.set(flipBy<T>(extentX, along), flipBy<T>(extentY, along), flipBy<T>(extentZ, along));
    } else if (kind === LaneKind.Ellipsoid) {
      const toUnit = div<T>(splat<T>(1), sqrt<T>(add<T>(dot<T>(x, y, z, x, y, z), tiny<T>())));
      out.set(
        mul<T>(mul<T>(x, extentX), toUnit),
        mul<T>(mul<T>(y, extentY), toUnit),
        mul<T>(mul<T>(z, extentZ), toUnit),
      );
    } else {
      const radial = sqrt<T>(mulAdd<T>(x, x, mulAdd<T>(z, z, tiny<T>())));
      let toRim = div<T>(splat<T>(1), radial);
      let height = flipBy<T>(extentY, y);
      if (kind === LaneKind.Cone) {
        // A cone's centre is a third of its half height below its middle.
        const isApex = less<T>(radial, add<T>(y, y));
        toRim = unless(toRim, isApex);
        height = mul<T>(extentY, choose(isApex, splat<T>(4.0 / 3.0), splat<T>(-2.0 / 3.0)));
      }
      out.set(mul<T>(mul<T>(x, extentX), toRim), height, mul<T>(mul<T>(z, extentZ), toRim));
    }
    return vertices;
  }
}

/** Each lane has terms of its own, so they take turns. The vertex returned is that of the first term. */
function sumSupport<T>(core: Core<T>, direction: Vec<T>, out: Vec<T>): v128 {
  const terms = Addresses.temporary<T>();
  const primitive = Core.temporary<T>();
  const map = Matrix.temporary<T>();
  const along = Vec.temporary<T>();
  const point = Vec.temporary<T>();
  const zero = splat<T>(0);
  let vertices = zero;
  out.set(zero, zero, zero);
  primitive.extent.set(splat<T>(1), splat<T>(1), splat<T>(1));
  for (let lane: usize = 0; lane < laneCount<T>(); lane++) {
    const place = changetype<usize>(core) + lane * sizeof<T>();
    const first: usize = load<u32>(place, offsetof<Core<T>>('table'));
    const isLane = i32x4.eq(isDouble<T>() ? i32x4(0, 0, 1, 1) : i32x4(0, 1, 2, 3), i32x4.splat(lane as i32));
    for (
      let count = load<T>(changetype<usize>(core.extent) + lane * sizeof<T>(), offsetof<Row<T>>('w')) as usize;
      count > 0;
      count--
    ) {
      const term = first + (count - 1) * TermField.Bytes;
      v128.store(changetype<usize>(terms), i32x4.splat(term as i32));
      for (let i: usize = 0; i < 3; i++) map.column(i).copy(Row.temporary<T>().gather(terms, TermField.Map + 32 * i));
      primitive.table = terms.integer(ShapeField.Table);
      primitive.extent.w = splat<T>(load<f64>(term, TermField.Side));
      // A term may be of any size, and its support function takes `tiny` for nothing.
      along.scale(along, div<T>(splat<T>(1), add<T>(map.applyTransposed(direction, along).oneNorm(), tiny<T>())));
      vertices = choose(isLane, primitive.primitiveSupport(load<i32>(term, ShapeField.Kind), along, point), vertices);
      out.add(out, point.mask(map.apply(point, point), isLane));
    }
  }
  return vertices;
}
