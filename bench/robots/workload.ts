// A sampling planner's questions in MotionBenchMaker's scenes, for one robot and one build of the library.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Triangle, Vector3 } from 'three';
import type * as Core from '../../dist/index.js';
import type * as Robots from '../../dist/robot/index.js';
import { firstReleaseFile } from '../harness/first-release.ts';
import { type Random, seeded } from '../harness/random.ts';
import { DATA, readArm } from './arms.ts';

export interface Problem {
  name: string;
  start: number[];
  goal: number[];
}

export interface Library {
  core: typeof Core;
  robots: typeof Robots;
}

export interface Scene {
  robot: Robots.Robot;
  poses: number[][];
  moves: [from: number[], to: number[]][];
}

/** One problem in this many is used. The Panda's are the 70 that VAMP was measured on. */
export const STRIDES: Record<string, number> = { panda: 10, ur5: 50, anymal_c: 50 };
const MOST_TRIES = 100;

const workload = (): Promise<{
  PANDA: { urdf: string; srdf: string };
  colliders(core: typeof Core, problem: Problem): Core.Collider[];
  questions(
    problem: Problem,
    limits: number[][],
    random: Random,
    isFree: (pose: number[]) => boolean,
  ): Omit<Scene, 'robot'>;
}> => import(pathToFileURL(`${DATA}planning/workload.mjs`).href);

export function readProblems(): Problem[] {
  return JSON.parse(readFileSync(`${DATA}planning/problems.json`, 'utf8')).problems;
}

export async function loadLibrary(isFirstRelease: boolean): Promise<Library> {
  const file = (path: string): URL =>
    isFirstRelease ? firstReleaseFile(path) : new URL(`../../dist/${path}`, import.meta.url);
  return { core: await import(file('index.js').href), robots: await import(file('robot/index.js').href) };
}

export async function obstaclesOf({ core }: Library, problem: Problem): Promise<Core.Collider[]> {
  return (await workload()).colliders(core, problem);
}

export async function loadAmong(
  { core, robots }: Library,
  name: string,
  colliders: Core.Collider[],
): Promise<Robots.Robot> {
  const obstacles = new core.World();
  for (const collider of colliders) obstacles.add(collider);
  const { urdf, srdf } = name === 'panda' ? (await workload()).PANDA : readArm(name);
  return robots.loadRobot(urdf, { srdf, obstacles, onWarning: () => {} });
}

/** The problems are the Panda's. Another robot goes between two random free poses, in the scenes where it has any. */
export async function loadScene(library: Library, name: string, problem: Problem, seed: number): Promise<Scene | null> {
  const robot = await loadAmong(library, name, await obstaclesOf(library, problem));
  const random = seeded(seed);
  const limits = robot.limits.map(([lower, upper]) =>
    upper - lower > 2 * Math.PI ? [-Math.PI, Math.PI] : [lower, upper],
  );
  const isFree = (pose: number[]): boolean => !robot.collides(pose);
  const anyPose = (): number[] => limits.map(([lower, upper]) => lower + random() * (upper - lower));
  const [start, goal] =
    name === 'panda' ? [problem.start, problem.goal] : Array.from({ length: MOST_TRIES }, anyPose).filter(isFree);
  return goal ? { robot, ...(await workload()).questions({ ...problem, start, goal }, limits, random, isFree) } : null;
}

export async function loadScenes(library: Library, name: string): Promise<Scene[]> {
  const scenes: Scene[] = [];
  for (const [i, problem] of readProblems().entries()) {
    const scene = i % STRIDES[name] === 0 ? await loadScene(library, name, problem, i) : null;
    if (scene) scenes.push(scene);
  }
  return scenes;
}

/** Points spread evenly over the surfaces of some colliders, as a scan from all sides would give them. */
export function sampleSurfaces(
  { core }: Library,
  children: Core.Collider[],
  count: number,
  random: Random,
): Float64Array {
  const { vertices, indices } = core.toMesh(core.compound({ children }));
  const corner = (triangle: number, i: number): Vector3 =>
    new Vector3().fromArray(vertices, 3 * indices[3 * triangle + i]);
  const triangles = Array.from(
    { length: indices.length / 3 },
    (_, i) => new Triangle(corner(i, 0), corner(i, 1), corner(i, 2)),
  );
  const perArea = count / triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0);
  const points: number[] = [];
  let due = 0.5;
  for (const triangle of triangles) {
    for (due += perArea * triangle.getArea(); due >= 1; due--) {
      const [far, side] = [Math.sqrt(random()), random()];
      points.push(
        ...triangle.b
          .clone()
          .lerp(triangle.c, side)
          .lerp(triangle.a, 1 - far)
          .toArray(),
      );
    }
  }
  return Float64Array.from(points);
}
