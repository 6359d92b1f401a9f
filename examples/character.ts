// A character walks up a flight of stairs, along a wall and off the far edge. Run it with: npx tsx examples/character.ts
import { box, capsule, halfSpace, moveAndSlide, World } from 'osculate';

const STEP = 1 / 60;
const GRAVITY = 9.81;

const world = new World();
world.add({ name: 'floor', shape: halfSpace({ normal: [0, 1, 0] }), fixed: true });
world.add({ name: 'wall', shape: box({ halfExtents: [10, 3, 0.5] }), position: [5, 0, 1.5], fixed: true });
for (let i = 0; i < 4; i++) {
  const shape = box({ halfExtents: [2 - 0.2 * i, 0.1, 2] });
  world.add({ name: `step ${i + 1}`, shape, position: [4 + 0.2 * i, 0.1 + 0.2 * i, 0], fixed: true });
}
const hero = world.add({ shape: capsule({ halfHeight: 0.6, radius: 0.3 }), position: [0, 1.5, 0] });

let fallSpeed = 0;
for (let frame = 1; frame <= 180; frame++) {
  fallSpeed += GRAVITY * STEP;
  const wanted = [3 * STEP, -fallSpeed * STEP, 0.5 * STEP];
  const { position, grounded, hits } = moveAndSlide(world, hero, wanted, { stepHeight: 0.3, snapDistance: 0.3 });
  world.move(hero, { position });
  if (grounded) fallSpeed = 0;
  if (frame % 15 > 0) continue;
  const touched = [...new Set(hits.map(({ body }) => body.name))].join(', ');
  console.log(position.map((x) => x.toFixed(2)).join('  '), grounded ? 'grounded' : 'in the air', touched);
}
