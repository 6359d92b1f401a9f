import type { Vec3 } from '../../dist/index.js';
import { serve } from '../harness/race.ts';
import {
  ballCasts,
  CASTS,
  type Controller,
  type Level,
  loadLevel,
  standingPlaces,
  type Walk,
  wander,
} from './dungeon.ts';

export interface Entrant {
  move: Controller;
  /** The time of the first hit, or -1. */
  castBall(from: Vec3, displacement: Vec3): number;
}

const level = await loadLevel();
const places = standingPlaces(level);
const library: { enter(level: Level): Entrant } = await import(`./${process.argv[2]}.ts`);
const { move, castBall } = library.enter(level);

// A row is a speed, or the casts.
serve((row) => {
  if (row !== 'casts') {
    let walk: Walk;
    const run = (): void => {
      walk = wander(places, Number(row), move);
    };
    return { run, answer: () => walk };
  }
  const casts = ballCasts(places);
  const times = new Float64Array(CASTS);
  const run = (): void => {
    for (let i = 0; i < CASTS; i++) times[i] = castBall(casts[i][0], casts[i][1]);
  };
  return { run, answer: () => times };
});
