// The level, the wanderer's route and the casts that every contender gets.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Mesh, Vec3 } from '../../dist/index.js';
import { loadScene } from '../../dist/io/index.js';
import { randomUnit, seeded } from '../harness/random.ts';

const FILE = fileURLToPath(new URL('../../../shared/data/meshes/dungeon.obj', import.meta.url));

export const FRAMES = 12_000;
export const CASTS = 20_000;
export const RATE = 60;
export const CHARACTER = { halfHeight: 0.6, radius: 0.3 };
export const MANNER = { skin: 0.01, maxSlope: Math.PI / 4, stepHeight: 0.4, snapDistance: 0.3 };
export const BALL_RADIUS = 0.3;

export interface Level {
  vertices: Float64Array;
  indices: Uint32Array;
}

/** Ends the process, saying why, where the level is not to be had. */
export async function loadLevel(): Promise<Level> {
  if (!existsSync(FILE)) {
    console.log('Skipped: there is no ../shared/data/meshes/dungeon.obj.');
    process.exit();
  }
  const vertices: number[] = [];
  const indices: number[] = [];
  for (const { shape } of (await loadScene(FILE)).colliders) {
    for (const index of (shape as Mesh).indices) indices.push(index + vertices.length / 3);
    for (const coordinate of (shape as Mesh).vertices) vertices.push(coordinate);
  }
  return { vertices: Float64Array.from(vertices), indices: Uint32Array.from(indices) };
}

/** Places 1.2 m above the middle of each large, level triangle that faces up. */
export function standingPlaces({ vertices, indices }: Level): Vec3[] {
  const places: Vec3[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((i) => vertices.subarray(3 * indices[at + i], 3 * indices[at + i] + 3));
    const upward = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
    const level = Math.abs(a[1] - b[1]) + Math.abs(a[1] - c[1]) < 0.01;
    if (level && upward > 6) places.push([(a[0] + b[0] + c[0]) / 3, a[1] + 1.2, (a[2] + b[2] + c[2]) / 3]);
  }
  return places;
}

export type Controller = (position: Vec3, step: Vec3) => { position: Vec3; grounded: boolean };

/** For each frame: where it started, the step that was wanted, and where it ended. */
export type Walk = [Vec3, Vec3, Vec3][];

/** Turns at random and falls under gravity. It starts afresh every 500 frames, and after a fall out of the level. */
export function wander(places: Vec3[], speed: number, move: Controller, seed = 1): Walk {
  const random = seeded(seed);
  const walk: Walk = [];
  let position = places[0];
  let [heading, fall] = [0, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    const [turn, angle, place] = [random(), random(), random()];
    if (turn < 1 / 40 || frame === 0) heading = 2 * Math.PI * angle;
    if (frame % 500 === 0 || position[1] < -5) [position, fall] = [places[Math.floor(place * places.length)], 0];
    fall += 9.81 / RATE;
    const step: Vec3 = [(speed * Math.cos(heading)) / RATE, -fall / RATE, (speed * Math.sin(heading)) / RATE];
    const result = move(position, step);
    walk.push([position, step, result.position]);
    position = result.position;
    if (result.grounded) fall = 0;
  }
  return walk;
}

/** Each is a start and a displacement of 10 m. */
export function ballCasts(places: Vec3[]): [Vec3, Vec3][] {
  const random = seeded(2);
  return Array.from({ length: CASTS }, (_, i) => [
    places[i % places.length],
    randomUnit(random, 3).map((x) => 10 * x) as Vec3,
  ]);
}
