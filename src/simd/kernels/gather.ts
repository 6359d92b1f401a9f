// WebAssembly has no gather. So each lane loads a row of numbers from its own address, and the rows are transposed.
import { ShapeField } from '../layout';
import { isDouble } from './lanes';
import { Vec } from './vector';

/** An address for each lane. Two lanes use only `a` and `b`. */
@unmanaged
export class Addresses<T> {
  a: usize;
  b: usize;
  c: usize;
  d: usize;

  @inline
  static temporary<T>(): Addresses<T> {
    return changetype<Addresses<T>>(memory.data(16, 16));
  }

  @inline
  set(lane: usize, address: usize): void {
    store<usize>(changetype<usize>(this) + 4 * lane, address);
  }

  @inline
  setAll(a: usize, b: usize, c: usize, d: usize): void {
    this.a = a;
    this.b = b;
    if (isDouble<T>()) return;
    this.c = c;
    this.d = d;
  }

  @inline
  get(lane: usize): usize {
    return load<usize>(changetype<usize>(this) + 4 * lane);
  }

  @inline
  integer(offset: usize): v128 {
    const a = load<i32>(this.a + offset);
    const b = load<i32>(this.b + offset);
    return isDouble<T>() ? i32x4(a, a, b, b) : i32x4(a, b, load<i32>(this.c + offset), load<i32>(this.d + offset));
  }
}

/** Two float64 for each of two lanes, as float32: the first of both, and then the second of both. */
function narrow(a: v128, b: v128): v128 {
  return f32x4.shuffle(f32x4.demote_f64x2_zero(a), f32x4.demote_f64x2_zero(b), 0, 4, 1, 5);
}

/** Four numbers in each lane. */
@unmanaged
export class Row<T> extends Vec<T> {
  w: v128;

  @inline
  static temporary<T>(): Row<T> {
    return changetype<Row<T>>(memory.data(64, 16));
  }

  /** Takes two float64 from each lane's register, as x and y or as z and w. */
  @inline
  private setHalf(half: usize, a: v128, b: v128, c: v128, d: v128): void {
    const low = isDouble<T>() ? a : narrow(a, b);
    const high = isDouble<T>() ? b : narrow(c, d);
    v128.store(changetype<usize>(this) + 32 * half, f64x2.shuffle(low, high, 0, 2));
    v128.store(changetype<usize>(this) + 32 * half, f64x2.shuffle(low, high, 1, 3), 16);
  }

  /** Reads four float64 at `offset` from each address. */
  @inline
  gather(from: Addresses<T>, offset: usize): Row<T> {
    const a = from.a + offset;
    const b = from.b + offset;
    const c = isDouble<T>() ? a : from.c + offset;
    const d = isDouble<T>() ? b : from.d + offset;
    this.setHalf(0, v128.load(a), v128.load(b), v128.load(c), v128.load(d));
    this.setHalf(1, v128.load(a, 16), v128.load(b, 16), v128.load(c, 16), v128.load(d, 16));
    return this;
  }

  /** Reads a row of the shapes' records, in the lanes' own precision. */
  @inline
  gatherFromShapes(shapes: Addresses<T>, row: ShapeField): Row<T> {
    if (isDouble<T>()) return this.gather(shapes, row);
    const offset: usize = ShapeField.Narrow + row / 2;
    this.transpose(
      v128.load(shapes.a + offset),
      v128.load(shapes.b + offset),
      v128.load(shapes.c + offset),
      v128.load(shapes.d + offset),
    );
    return this;
  }

  /** Takes four float32 from each lane's register. */
  @inline
  transpose(a: v128, b: v128, c: v128, d: v128): void {
    const lowAB = f32x4.shuffle(a, b, 0, 4, 1, 5);
    const lowCD = f32x4.shuffle(c, d, 0, 4, 1, 5);
    const highAB = f32x4.shuffle(a, b, 2, 6, 3, 7);
    const highCD = f32x4.shuffle(c, d, 2, 6, 3, 7);
    this.set(f64x2.shuffle(lowAB, lowCD, 0, 2), f64x2.shuffle(lowAB, lowCD, 1, 3), f64x2.shuffle(highAB, highCD, 0, 2));
    this.w = f64x2.shuffle(highAB, highCD, 1, 3);
  }

  /** From the positions of some poses to those of others. Subtracting in float64 keeps far-away pairs exact. */
  @inline
  gatherDifference(to: Addresses<T>, from: Addresses<T>): Row<T> {
    this.gatherHalfDifference(0, to, from);
    this.gatherHalfDifference(1, to, from);
    return this;
  }

  @inline
  private gatherHalfDifference(half: usize, to: Addresses<T>, from: Addresses<T>): void {
    const a = difference(to.a, from.a, 16 * half);
    const b = difference(to.b, from.b, 16 * half);
    if (isDouble<T>()) this.setHalf(half, a, b, a, b);
    else this.setHalf(half, a, b, difference(to.c, from.c, 16 * half), difference(to.d, from.d, 16 * half));
  }
}

function difference(to: usize, from: usize, offset: usize): v128 {
  return f64x2.sub(v128.load(to + offset), v128.load(from + offset));
}
