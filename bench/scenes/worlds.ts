import { type Body, box, World } from '../../dist/index.js';
import type { MovingBoxes } from './scenes.ts';

/** A world with a body for each box of a scene. */
export class MovingWorld {
  readonly world = new World();
  private readonly bodies: Body[];

  constructor(private readonly scene: MovingBoxes) {
    this.bodies = Array.from(scene.halves, (half, i) =>
      this.world.add({
        shape: box({ halfExtents: [half, half, half] }),
        position: scene.centers.subarray(3 * i, 3 * i + 3),
      }),
    );
  }

  /** Moves every body, one call each, and returns how many pairs intersect. */
  frame(): number {
    const { world, bodies, scene } = this;
    scene.step();
    const { centers } = scene;
    const pose = { position: [0.5, 0, 0] };
    for (let i = 0; i < bodies.length; i++) {
      for (let axis = 0; axis < 3; axis++) pose.position[axis] = centers[3 * i + axis];
      world.move(bodies[i], pose);
    }
    return world.pairs().length;
  }
}
