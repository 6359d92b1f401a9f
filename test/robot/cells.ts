import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  cylinder,
  halfSpace,
  mesh,
  pointCloud,
  rounded,
  sphere,
  toMesh,
  World,
} from 'osculate';
import { loadRobot } from 'osculate/robot';
import { torusMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { compose, inverse, turn } from '../support/vectors.ts';
import { collision, meshOBJ, randomRobot } from './models.ts';

const RING = Buffer.from(meshOBJ(torusMesh(0.1, 0.03, 10, 5)));

export async function randomCell(seed, solid = false) {
  const random = seeded(seed);
  const { text, pose } = randomRobot(random);
  const obstacles = new World();
  const shapes = [box({ halfExtents: [0.3, 0.001, 0.3] }), mesh({ ...torusMesh(0.2, 0.02, 8, 4), solid })];
  for (const shape of shapes) obstacles.add({ shape, position: random.point(0.9), rotation: random.rotation() });
  const base = { position: random.point(0.1), rotation: random.rotation() };
  const robot = await loadRobot(text, { resolve: () => RING, solid, obstacles, base });
  robot.attach('l6', { shape: box({ halfExtents: [0.02, 0.02, 0.1] }), position: [0, 0, 0.3] });
  return { robot, pose, random };
}

/** Every checked pair, with no pruning. */
export function everyPair(robot, joints) {
  const parts = new Map(robot.colliders(joints).map((part) => [part.name, part]));
  const outward = [...parts].flatMap(([name, a]) =>
    robot.obstacles.bodies.map((b) => [[name, `obstacle ${b.id}`], a, b]),
  );
  return [...robot.pairs.map((names) => [names, parts.get(names[0]), parts.get(names[1])]), ...outward];
}

export function between(from, to, time) {
  const mix = (a, b) => {
    if (typeof a === 'number') return a + (b - a) * time;
    if (a.length === 3) return a.map((x, i) => mix(x, b[i]));
    const change = compose(inverse(a.slice(3)), b.slice(3));
    const [x, y, z, w] = change.map((part) => (change[3] < 0 ? -part : part));
    return [...mix(a.slice(0, 3), b.slice(0, 3)), ...compose(a.slice(3), turn([x, y, z], 2 * Math.acos(w) * time))];
  };
  return Object.fromEntries(Object.keys(from).map((name) => [name, mix(from[name], to[name])]));
}

/** Links that are convex meshes, or not, among `count` obstacles of every kind that the cheap tests tell apart. */
export async function clutteredCell(seed, count = 12, onlyMeshes = false) {
  const random = seeded(seed);
  const { text, pose } = randomRobot(
    random,
    seed % 3 === 0 ? undefined : ['revolute', 'revolute', 'prismatic', 'fixed'],
  );
  const size = () => random.between(0.02, 0.2);
  const lump = () => toMesh(convexHull({ points: Array.from({ length: 30 }, () => random.point(0.1)) }));
  const makers = [
    () => box({ halfExtents: [size(), size(), 0.01] }),
    () => cylinder({ halfHeight: size(), radius: size() }),
    () => sphere({ radius: size() }),
    () => capsule({ halfHeight: size(), radius: 0.03 }),
    () => capsule({ from: random.point(0.2), to: random.point(0.2), radius: 0.03 }),
    () => rounded({ shape: cylinder({ halfHeight: size(), radius: 0.05 }), radius: 0.02 }),
    () => cone({ halfHeight: size(), radius: size() }),
    () => mesh(lump()),
    () => mesh(torusMesh(0.2, 0.02, 8, 4)),
    () =>
      pointCloud({
        points: Array.from({ length: 300 }, () => random.point(0.5).with(2, random.pick([0, 0.3]))),
        radius: (seed % 3) * 0.005,
      }),
    () => compound({ children: [0, 1, 2].map((i) => ({ shape: makers[i](), position: random.point(0.2) })) }),
  ];
  const obstacles = new World();
  for (let i = 0; i < count; i++) {
    obstacles.add({ shape: makers[i % makers.length](), position: random.point(1.2), rotation: random.rotation() });
  }
  obstacles.add({ shape: halfSpace({ normal: seed % 2 ? [0, 0, 1] : [0, 1, 1] }), position: [0, 0, -1.5] });
  const file = seed % 2 ? RING : Buffer.from(meshOBJ(lump()));
  const base = { position: random.point(0.1), rotation: random.rotation() };
  const robot = await loadRobot(
    onlyMeshes ? text.replace(/<collision>.*<\/collision>/g, collision('<mesh filename="a.obj"/>')) : text,
    { resolve: () => file, obstacles, base, onWarning: () => {} },
  );
  // What touches in every pose would leave the other pairs untested.
  const poses = Array.from({ length: 8 }, pose);
  const touching = poses.flatMap((joints) => robot.collisions(joints, { margin: 0.02 }).map(String));
  const always = new Set(touching.filter((pair) => touching.filter((other) => other === pair).length > 3));
  for (const pair of always) robot.allow(...pair.split(','));
  return { robot, pose, random, allowed: (names) => always.has(`${names}`) };
}

export const flatten = (robot, joints) => robot.joints.flatMap((name) => joints[name]);

/** The SIMD lanes are set up once a robot has been asked enough. */
export function startLanes(robot, joints) {
  robot.collidesMany(Array(200).fill(flatten(robot, joints)).flat());
}
