import { type Random, seeded } from '../harness/random.ts';

export const SCENE_TYPES = ['uniform', 'clustered', 'mixed', 'flat', 'collinear', 'touching'] as const;
export type SceneType = (typeof SCENE_TYPES)[number];

/** How far a box moves in a frame along each axis, at most. A typical box is 1 across. */
const SPEED = 0.05;
/** Boxes turn back after this many frames, so that a scene keeps its density. */
const SWING = 20;

const gaussian = (random: Random): number => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/** Returns the centre and half extent of box `i`. Every type keeps its density as the count grows. */
function place(type: SceneType, count: number, i: number, random: Random): [number[], number] {
  const side = Math.cbrt(8 * count);
  const half = 0.25 + 0.5 * random();
  const anywhere = (reach: number, source = random): number[] => [0, 1, 2].map(() => reach * source());
  switch (type) {
    case 'uniform':
      return [anywhere(side), half];
    case 'clustered':
      return [
        anywhere(20 * side, seeded(1e4 * (i % 20) ** 2 + 77)).map((x) => x + 0.11 * side * gaussian(random)),
        half,
      ];
    case 'mixed':
      // From a fifth of the usual size up to a hundred times it, the large ones rare.
      return [anywhere(side), Math.min(50, 0.1 / random() ** 0.55)];
    case 'flat':
      return [anywhere(Math.sqrt(4 * count)).with(1, 0), half];
    case 'collinear':
      return [[2 * count * random(), 0, 0], half];
    case 'touching': {
      const row = Math.ceil(Math.cbrt(count));
      return [[i % row, Math.floor(i / row) % row, Math.floor(i / row ** 2)], 0.5];
    }
  }
}

/** Cubes that all move in every frame. */
export class MovingBoxes {
  readonly centers: Float64Array;
  readonly halves: Float64Array;
  private readonly velocities: Float64Array;
  private readonly corners: Float64Array;
  private frame = 0;

  constructor(
    type: SceneType,
    readonly count: number,
  ) {
    const random = seeded(count);
    this.centers = new Float64Array(3 * count);
    this.halves = new Float64Array(count);
    this.corners = new Float64Array(6 * count);
    for (let i = 0; i < count; i++) {
      const [center, half] = place(type, count, i, random);
      this.centers.set(center, 3 * i);
      this.halves[i] = half;
    }
    const still = (axis: number): boolean => (type === 'flat' && axis === 1) || (type === 'collinear' && axis > 0);
    // A lattice moves as one, by a power of two, and so goes on touching exactly.
    this.velocities = this.centers.map((_, k) =>
      type === 'touching' ? 1 / 32 : still(k % 3) ? 0 : SPEED * (2 * random() - 1),
    );
  }

  step(): void {
    const { centers, velocities } = this;
    const sign = Math.floor(this.frame++ / SWING) % 2 === 0 ? 1 : -1;
    for (let k = 0; k < centers.length; k++) centers[k] += sign * velocities[k];
  }

  /** Each box's min, then its max. */
  boxes(): Float64Array {
    const { centers, halves, corners } = this;
    for (let i = 0; i < this.count; i++) {
      for (let axis = 0; axis < 3; axis++) {
        corners[6 * i + axis] = centers[3 * i + axis] - halves[i];
        corners[6 * i + axis + 3] = centers[3 * i + axis] + halves[i];
      }
    }
    return corners;
  }
}
