// The second step of `collide`: for each body, a row of bits that says which later bodies' boxes meet its own.
// Bits need no atomics, cannot overflow as a list could, and come back in order.

@group(0) @binding(0) var<storage, read> boxes: array<Box>;
@group(0) @binding(1) var<storage, read_write> rows: array<u32>;

// The rows of one environment, with a bit for each pair that is not excluded.
@group(0) @binding(2) var<storage, read> allowed: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn cull(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&rows)) {
    return;
  }
  let rowWords = arrayLength(&rows) / arrayLength(&boxes);
  let bodyCount = arrayLength(&allowed) / rowWords;
  let own = boxes[id.x / rowWords];
  let first = id.x / arrayLength(&allowed) * bodyCount + id.x % rowWords * 32;
  var met = 0u;
  for (var left = allowed[id.x % arrayLength(&allowed)]; left != 0; left &= left - 1) {
    let bit = firstTrailingBit(left);
    let other = boxes[first + bit];
    met |= u32(all(own.low <= other.high) && all(other.low <= own.high)) << bit;
  }
  rows[id.x] = met;
}
