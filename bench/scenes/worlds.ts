import { type Body, box, capsule, convexHull, cylinder, type Shape, sphere, World } from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';
import type { MovingBoxes } from './scenes.ts';

/** A rotation for each box, which turns a little in every frame. */
export class Turns {
  readonly rotations: Float64Array;

  constructor(count: number) {
    const random = seeded(3);
    this.rotations = Float64Array.from(Array.from({ length: count }, () => randomUnit(random, 4)).flat());
  }

  /** Mixing two of its parts by a plane rotation keeps a quaternion at unit length. */
  step(): void {
    const { rotations } = this;
    const [cos, sin] = [Math.cos(0.01), Math.sin(0.01)];
    for (let i = 0; i < rotations.length; i += 4) {
      const x = rotations[i];
      rotations[i] = cos * x - sin * rotations[i + 3];
      rotations[i + 3] = sin * x + cos * rotations[i + 3];
    }
  }
}

export const MIXED_KINDS = ['box', 'sphere', 'capsule', 'cylinder', 'hull'] as const;
export type ShapeKind = (typeof MIXED_KINDS)[number];

export const kindOf = (index: number, mixed: boolean): ShapeKind => MIXED_KINDS[mixed ? index % MIXED_KINDS.length : 0];

/** Sixteen points on a sphere, flat. */
export function hullPoints(radius: number): number[] {
  const random = seeded(4);
  return Array.from({ length: 16 }, () => randomUnit(random, 3).map((x) => radius * x)).flat();
}

const MAKERS: Record<ShapeKind, (half: number) => Shape> = {
  box: (half) => box({ halfExtents: [half, half, half] }),
  sphere: (radius) => sphere({ radius }),
  capsule: (half) => capsule({ halfHeight: half / 2, radius: half / 2 }),
  cylinder: (half) => cylinder({ halfHeight: half, radius: half }),
  hull: (half) => convexHull({ points: hullPoints(half) }),
};

/** A world with a body, and a shape of its own, for each box of a scene. */
export class MovingWorld {
  readonly world = new World();
  private readonly bodies: Body[];

  constructor(
    private readonly scene: MovingBoxes,
    private readonly turns: Turns | null = null,
    mixed = false,
  ) {
    this.bodies = Array.from(scene.halves, (half, i) => this.world.add({ shape: MAKERS[kindOf(i, mixed)](half) }));
  }

  /** Moves every body, one call each, and returns how many pairs intersect. */
  frame(): number {
    const { world, bodies, scene, turns } = this;
    scene.step();
    turns?.step();
    const { centers } = scene;
    const [position, rotation] = [
      [0.5, 0, 0],
      [0.5, 0, 0, 0],
    ];
    const pose = { position, rotation: turns ? rotation : undefined };
    for (let i = 0; i < bodies.length; i++) {
      for (let axis = 0; axis < 3; axis++) position[axis] = centers[3 * i + axis];
      for (let part = 0; turns && part < 4; part++) rotation[part] = turns.rotations[4 * i + part];
      world.move(bodies[i], pose);
    }
    return world.pairs().length;
  }
}
