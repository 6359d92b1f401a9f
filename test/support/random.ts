/** A seeded source of numbers, directions and rotations. */
export function seeded(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * next();
  const gaussian = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const unit = (size) => {
    const vector = Array.from({ length: size }, gaussian);
    const length = Math.hypot(...vector);
    return vector.map((x) => x / length);
  };
  return {
    next,
    between,
    gaussian,
    integer: (count) => Math.floor(next() * count),
    pick: (list) => list[Math.floor(next() * list.length)],
    point: (reach = 1, size = 3) => Array.from({ length: size }, () => between(-reach, reach)),
    direction: (size = 3) => unit(size),
    rotation: () => unit(4),
  };
}
