// Finds every contact in 4,096 environments at once, each with the sample arm in another pose among a dozen loose objects.
// Run: npx tsx examples/batch.ts [auto | cpu | threads | simd | webgpu]
import { box, capsule, convexHull, cylinder, type Shape, sphere, toMesh } from 'osculate';
import { type Backend, createBatch } from 'osculate/batch';
import { loadRobot } from 'osculate/robot';

const ENVIRONMENTS = 4096;

const robot = await loadRobot(new URL('../samples/arm/urdf/arm.urdf', import.meta.url), {
  srdf: new URL('../samples/arm/urdf/arm.srdf', import.meta.url),
});
const between = (low: number, high: number): number => low + (high - low) * Math.random();
const randomJoints = (): number[] =>
  robot.limits.map(([low, high]) => between(Math.max(low, -Math.PI), Math.min(high, Math.PI)));

// The lanes take convex shapes, so each mesh stands in as its hull.
const links = robot.colliders(randomJoints());
const hullOf = (shape: Shape): Shape =>
  shape.type === 'mesh' ? convexHull({ points: toMesh(shape).vertices }) : shape;
const objects = [0.02, 0.03, 0.04].flatMap((radius) => [
  box({ halfExtents: [radius, 2 * radius, radius] }),
  cylinder({ halfHeight: 0.05, radius }),
  capsule({ halfHeight: 0.05, radius }),
  sphere({ radius }),
]);
const shapes = [...links.map(({ shape }) => hullOf(shape)), ...objects];

// Seven numbers for each body of the first environment, then of the second, and so on.
const poses = Float64Array.from(
  Array.from({ length: ENVIRONMENTS }, () => [
    ...robot.colliders(randomJoints()).flatMap(({ position, rotation }) => [...position, ...rotation]),
    ...objects.flatMap(() => [
      between(-0.6, 0.6),
      between(-0.6, 0.6),
      between(0, 1),
      ...[0, 1, 2, 3].map(() => between(-1, 1)),
    ]),
  ]).flat(),
);

// Neighbouring links always touch, so only the pairs that the robot itself tests are kept.
const tested = robot.pairs;
const isTested = (a: string, b: string): boolean =>
  a !== b && tested.some((pair) => pair.includes(a) && pair.includes(b));
const exclude = links.flatMap(({ name }, a) =>
  links.flatMap((other, b) => (isTested(name, other.name) ? [] : [[a, b]])),
);

const batch = await createBatch({ shapes, backend: process.argv[2] as Backend | undefined });
const request = { bodies: [...shapes.keys()], poses, exclude, method: 'mpr' } as const;

// The first calls also start the workers and compile the code.
for (let call = 0; call < 3; call++) await batch.collide(request);
const start = performance.now();
const contacts = await batch.collide(request);
const rate = Math.round((1000 * ENVIRONMENTS) / (performance.now() - start));
await batch.close();

const blocked = new Set(contacts.environment.filter((_, i) => contacts.a[i] < links.length));
console.log(
  `${contacts.depth.length} contacts. The arm is clear in ${ENVIRONMENTS - blocked.size} of ${ENVIRONMENTS} environments.`,
);
console.log(`Back end: ${contacts.backend}, at ${rate.toLocaleString('en-US')} environments a second.`);
