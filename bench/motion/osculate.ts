import { capsule, mesh, moveAndSlide, sphere, World } from '../../dist/index.js';
import type { Entrant } from './contender.ts';
import { BALL_RADIUS, CHARACTER, type Level, MANNER } from './dungeon.ts';

export function enter(level: Level): Entrant {
  const world = new World();
  world.add({ shape: mesh(level), fixed: true });
  const shape = capsule(CHARACTER);
  const ball = sphere({ radius: BALL_RADIUS });
  return {
    move: (position, step) => moveAndSlide(world, { shape, position }, step, MANNER),
    castBall(position, [x, y, z]): number {
      const to = { position: [position[0] + x, position[1] + y, position[2] + z] };
      return world.cast({ shape: ball, position, to })?.time ?? -1;
    },
  };
}
