// A crowd of circles and polygons that drift and turn, the same for every contender.
import { seeded } from '../harness/random.ts';

export const BODIES = 10_000;
/** A round is this many frames, and takes up the motion where the last round left it. */
export const FRAMES = 10;
const ROUNDS_IN_MOTION = 20;
const SIDE = 200;

export interface Crowd {
  /** A radius, or a convex polygon's corners. */
  shapes: (number | [number, number][])[];
  /** `x y angle` of each body. */
  start: Float64Array;
  /** The poses of the next round's frames. */
  nextFrames(): Float64Array[];
}

/** Each body has a shape of its own, about 1 across. Half are polygons of 3 to 8 corners. They drift
 * by up to 0.05 a frame along each axis: 3 widths a second at 60 frames. */
export function crowd(): Crowd {
  const random = seeded(1);
  const shapes = Array.from({ length: BODIES }, (_, body): Crowd['shapes'][number] => {
    const radius = 0.35 + 0.3 * random();
    const count = 3 + Math.floor(6 * random());
    if (body % 2 === 0) return radius;
    return Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * (i + 0.4 * random())) / count;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
  });
  const start = new Float64Array(3 * BODIES).map((_, i) => (i % 3 === 2 ? 2 * Math.PI : SIDE) * random());
  const velocity = start.map(() => 0.1 * (random() - 0.5));
  const frames = Array.from({ length: FRAMES * ROUNDS_IN_MOTION }, (_, frame) =>
    start.map((value, i) => value + frame * velocity[i]),
  );
  let round = 0;
  const nextFrames = (): Float64Array[] => {
    const first = FRAMES * (round++ % ROUNDS_IN_MOTION);
    return frames.slice(first, first + FRAMES);
  };
  return { shapes, start, nextFrames };
}
