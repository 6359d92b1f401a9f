// Poses near contact for every pair of classes. The first release finds them, so they do not move as the library changes.
import * as current from '../../dist/index.js';
import { firstReleaseFile } from '../harness/first-release.ts';
import { randomUnit, seeded } from '../harness/random.ts';
import { CLASSES, type Library, NEW_CLASSES, shapesOf } from './shapes.ts';

const POSES_A_PAIR = 3;
const CONVEX = ['sphere', 'box', 'cylinder'];
/** These lie still, and the other shape comes down on them. */
const GROUNDS = ['halfSpace', 'heightfield'];

/** A is at the origin. At `touching`, B is within 0.001 of it, and `normal` leads away. */
export interface Case {
  a: string;
  b: string;
  touching: number[];
  rotation: number[];
  normal: number[];
  /** From 0 to 1: sets the size of the gap, and of the overlap. */
  share: number;
  /** Sideways, for casts; and the axis of a turning cast. */
  drift: number[];
}

export const along = (from: number[], direction: number[], length: number): number[] =>
  from.map((x, axis) => x + length * direction[axis]);

export async function makeCases(): Promise<Case[]> {
  const first: Library = await import(firstReleaseFile('index.js').href);
  const makers = [first, current].map((library) => ({ library, shapeOf: shapesOf(library) }));
  const names = Object.keys(CLASSES);
  const pairs = names
    .flatMap((a, i) => names.slice(i).map((b) => (GROUNDS.includes(b) && !GROUNDS.includes(a) ? [b, a] : [a, b])))
    .filter((pair) => ![CONVEX, GROUNDS].some((group) => pair.every((name) => group.includes(name))));
  return pairs.flatMap(([a, b], index) => {
    const { library, shapeOf } = makers[+NEW_CLASSES.some((name) => name === a || name === b)];
    const random = seeded(index + 1);
    return Array.from({ length: POSES_A_PAIR }, (): Case => {
      const [start, rotation, drift] = [3, 4, 3].map((size) => randomUnit(random, size));
      let touching = GROUNDS.includes(a) ? [start[0], 2.5, start[2]] : start.map((x) => 3.2 * x);
      const apart = library.distance(
        { shape: shapeOf(a) },
        { shape: shapeOf(b), position: touching, rotation },
        { tolerance: 1e-4 },
      );
      touching = along(touching, apart.normal, -apart.distance);
      return { a, b, touching, rotation, normal: apart.normal, share: random(), drift };
    });
  });
}
