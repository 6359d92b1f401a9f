/** A seeded source of numbers in [0, 1), so that every contender's process builds the same inputs. */
export type Random = () => number;

export function seeded(seed: number): Random {
  let state = (seed * 7919 + 1) % 2147483647;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** A uniform unit vector: a direction for size 3, a rotation for size 4. */
export function randomUnit(random: Random, size: number): number[] {
  const gaussian = (): number => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const vector = Array.from({ length: size }, gaussian);
  const length = Math.hypot(...vector);
  return vector.map((x) => x / length);
}
