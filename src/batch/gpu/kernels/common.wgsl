// What every kernel shares. The host scales each query so that all its lengths together come to at most 1.

const WORKGROUP = 64;

// How far rounding may move a point of the Minkowski difference: 64 units in the last place. WGSL lets a sum or a
// product round either way and a quotient miss by 2.5 units, and a point takes some 30 operations in a row.
const ROUND_OFF = 0x1p-17f;

// A vector shorter than this has no direction to speak of, though its square is still far from being flushed to zero.
const TINY = 1e-15;

// What float32 could prove. A fresh buffer is all zeros, so an answer that is never written goes back to the CPU.
const UNSETTLED = 0.0;
const APART = 1.0;
const FOUND = 2.0;

// What `bound` hands to `cull`.
struct Box {
  low: vec3f,
  high: vec3f,
}

// WGSL promises no infinity or NaN, so no kernel may divide by zero.
fn unitOr(v: vec3f, fallback: vec3f) -> vec3f {
  let size = length(v);
  return select(fallback, v / max(size, TINY), size > TINY);
}
