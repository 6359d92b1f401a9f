// A world settles most pairs of balls and boxes by itself, so it is checked against `distance` at and near contact.
import { box, distance, sphere, World } from 'osculate';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { add, compose, scale, turn } from '../support/vectors.ts';

test('balls and boxes pair exactly when they are within the margin, however nearly aligned, flat or close', () => {
  const random = seeded(Number(process.env.SEED ?? 1));
  const side = () => random.pick([0, 1e-3, 0.5, 1, 1, 30]) * random.between(0.5, 1);
  const shape = () =>
    random.next() < 0.2 ? sphere({ radius: side() }) : box({ halfExtents: [side(), side(), side()] });
  const slightly = () => turn(random.direction(), random.pick([0, 10 ** random.between(-12, -1)]));
  const rotations = [() => [0, 0, 0, 1], random.rotation, () => turn([0, 1, 0], random.between(0, 7))];
  let [within, apart] = [0, 0];
  for (let i = 0; i < 12_000; i++) {
    const a = { shape: shape(), position: random.point(9), rotation: random.pick(rotations)() };
    const rotation = compose(compose(a.rotation, random.pick(rotations)()), slightly());
    const b = { shape: shape(), position: add(a.position, random.point(random.pick([1, 50]))), rotation };
    const size = Math.max(...[a, b].map(({ shape }) => shape.radius ?? Math.hypot(...shape.halfExtents)), 1e-3);
    const margin = random.pick([0, 0, 0.1]);
    const first = distance(a, b);
    const shift = random.pick([-1, 1]) * size * 10 ** random.between(-8.5, 0);
    b.position = add(b.position, scale(first.normal, margin + shift - first.distance));
    const gap = distance(a, b).distance - margin;
    if (Math.abs(gap) < 2e-9 * size) continue;
    const world = new World();
    world.add(a);
    world.add(b);
    if (world.pairs({ margin }).length !== +(gap < 0)) expect.fail(`gap ${gap} in ${JSON.stringify(world)}`);
    if (gap < 0) within++;
    else apart++;
  }
  expect(Math.min(within, apart)).toBeGreaterThan(3000);
});
