import { refuse } from '../core/errors.ts';
import { BaseWorld } from '../world/world.ts';

export function checkWorld(world: unknown): void {
  const isSpatial = world instanceof BaseWorld && world.dimensions === 3;
  if (!isSpatial) refuse('INVALID_ARGUMENT', 'world', "a World from 'osculate'", world);
}
