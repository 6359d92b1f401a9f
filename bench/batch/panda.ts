// Many environments of the Panda's link hulls, each in a random pose among a dozen loose objects.
import { convexHull, type ShapeJSON, toMesh } from '../../dist/index.js';
import { loadRobot } from '../../dist/robot/index.js';
import { randomUnit, seeded } from '../harness/random.ts';
import { readArm } from '../robots/arms.ts';

export const ENVIRONMENTS = 4096;

const OBJECTS: ShapeJSON[] = [
  { type: 'box', halfExtents: [0.08, 0.03, 0.1] },
  { type: 'cylinder', halfHeight: 0.05, radius: 0.035 },
  { type: 'sphere', radius: 0.04 },
  { type: 'capsule', halfHeight: 0.08, radius: 0.02 },
];

export interface Scene {
  shapes: ShapeJSON[];
  request: { bodies: number[]; poses: Float64Array; exclude: number[][] };
}

/** Links are tested against each other as far as the robot's SRDF has them tested. */
export async function pandaScene(): Promise<Scene> {
  const { urdf, srdf } = readArm('panda');
  const robot = await loadRobot(urdf, { srdf });
  const random = seeded(9);
  const between = (low: number, high: number): number => low + (high - low) * random();
  const posedLinks = (): ReturnType<typeof robot.colliders> =>
    robot.colliders(robot.limits.map(([low, high]) => between(low, high)));
  const links = posedLinks();
  const hulls = links.map(({ shape }) => convexHull({ points: toMesh(shape).vertices }).toJSON());
  const shapes = [...hulls, ...OBJECTS, ...OBJECTS, ...OBJECTS];
  const poses = new Float64Array(7 * ENVIRONMENTS * shapes.length);
  for (let environment = 0, start = 0; environment < ENVIRONMENTS; environment++) {
    const objects = shapes.slice(links.length).map(() => ({
      position: [between(-0.7, 0.7), between(-0.7, 0.7), between(0, 1)],
      rotation: randomUnit(random, 4),
    }));
    for (const { position, rotation } of [...posedLinks(), ...objects]) {
      poses.set([...position, ...rotation], start);
      start += 7;
    }
  }
  const isTested = (a: string, b: string): boolean =>
    a !== b && robot.pairs.some((pair) => pair.includes(a) && pair.includes(b));
  const exclude = links.flatMap(({ name }, a) =>
    links.flatMap((other, b) => (a < b && !isTested(name, other.name) ? [[a, b]] : [])),
  );
  return { shapes, request: { bodies: [...shapes.keys()], poses, exclude } };
}
