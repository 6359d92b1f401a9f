// Arithmetic on all the lanes of a register: four of float32 or two of float64, as `T` says. Each kernel is written
// once and compiled for both. A comparison gives a mask, all ones in the lanes where it holds, and never holds for NaN.
// Integers and addresses lie in the low 32 bits of a lane. A constant such as `2 ** -20` must be declared `f64`, or
// AssemblyScript works it out in integers.

/** The bytes in a register. */
export const REGISTER: usize = 16;

export function isDouble<T>(): bool {
  return sizeof<T>() === 8;
}

export function laneCount<T>(): usize {
  return REGISTER / sizeof<T>();
}

export function splat<T>(value: f64): v128 {
  return v128.splat<T>(value as T);
}

/** Added to a divisor that may be zero. It is far below any product of lengths that matters at unit size. */
export function tiny<T>(): v128 {
  return splat<T>(isDouble<T>() ? 1e-200 : 1e-30);
}

/**
 * The factor that takes a vector of this length to unit length. It is NaN, which proves nothing, where the length's square
 * has lost digits to underflow: along a direction that is too long, a gap would be too wide.
 */
export function inverseLength<T>(length: v128): v128 {
  const isExact = less<T>(splat<T>(isDouble<T>() ? 1e-150 : 1e-18), length);
  return or(div<T>(splat<T>(1), length), not(isExact));
}

export function add<T>(a: v128, b: v128): v128 {
  return v128.add<T>(a, b);
}

export function sub<T>(a: v128, b: v128): v128 {
  return v128.sub<T>(a, b);
}

export function mul<T>(a: v128, b: v128): v128 {
  return v128.mul<T>(a, b);
}

export function div<T>(a: v128, b: v128): v128 {
  return v128.div<T>(a, b);
}

export function neg<T>(a: v128): v128 {
  return v128.neg<T>(a);
}

export function abs<T>(a: v128): v128 {
  return v128.abs<T>(a);
}

export function sqrt<T>(a: v128): v128 {
  return v128.sqrt<T>(a);
}

/** `a * b + c`, rounded twice: a fused operation would not give the same bits on every processor. */
export function mulAdd<T>(a: v128, b: v128, c: v128): v128 {
  return add<T>(mul<T>(a, b), c);
}

/** `a * b - c * d`. */
export function mulDiff<T>(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub<T>(mul<T>(a, b), mul<T>(c, d));
}

/** Like `max`, it gives `a` where either is NaN. */
export function min<T>(a: v128, b: v128): v128 {
  return v128.pmin<T>(a, b);
}

export function max<T>(a: v128, b: v128): v128 {
  return v128.pmax<T>(a, b);
}

export function clamp<T>(value: v128, reach: v128): v128 {
  return min<T>(reach, max<T>(neg<T>(reach), value));
}

/** `value`, negated where `sign` is negative. */
export function flipBy<T>(value: v128, sign: v128): v128 {
  return v128.xor(value, v128.and(sign, splat<T>(-0.0)));
}

export function less<T>(a: v128, b: v128): v128 {
  return v128.lt<T>(a, b);
}

export function isPositive<T>(a: v128): v128 {
  return less<T>(splat<T>(0), a);
}

export function and(a: v128, b: v128): v128 {
  return v128.and(a, b);
}

export function or(a: v128, b: v128): v128 {
  return v128.or(a, b);
}

export function not(a: v128): v128 {
  return v128.not(a);
}

/** `a` and not `b`. */
export function unless(a: v128, b: v128): v128 {
  return v128.andnot(a, b);
}

export function choose(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

/** One bit for each lane of a mask. */
export function bitsOf<T>(mask: v128): i32 {
  return isDouble<T>() ? i64x2.bitmask(mask) : i32x4.bitmask(mask);
}

/** In each lane, its own address within the register that is stored at `address`. */
export function laneAddresses<T>(address: usize): v128 {
  return i32x4.add(i32x4.splat(address as i32), isDouble<T>() ? i32x4(0, 0, 8, 0) : i32x4(0, 4, 8, 12));
}

/** The `index`th register from `base` on, as a `U`. Structures of registers nest by this. */
export function at<U>(base: usize, index: usize): U {
  return changetype<U>(base + REGISTER * index);
}
