// Five boxes drop onto a floor and settle, held up only by `penaltyForce`. Run it with: npx tsx examples/stack.ts
import { type Body, box, halfSpace, penaltyForce, type Quaternion, type Vec3, World } from 'osculate';

/** What a box keeps beside its pose. The floor has none. */
interface Momentum {
  velocity: Vec3;
  angularVelocity: Vec3;
}

const STEP = 1 / 1000;
const SECONDS = 3;
const GRAVITY: Vec3 = [0, -9.81, 0];
// A cube of side 1 and mass 1 has this inertia about every axis.
const INERTIA = 1 / 6;
const CONTACT = { stiffness: 20_000, damping: 40, friction: 0.6 };

const plus = (u: Vec3, v: Vec3, times: number): Vec3 => [u[0] + times * v[0], u[1] + times * v[1], u[2] + times * v[2]];

function turned([x, y, z, w]: Quaternion, spin: Vec3): Quaternion {
  const [a, b, c] = plus([0, 0, 0], spin, STEP / 2);
  return [x + a * w + b * z - c * y, y + b * w + c * x - a * z, z + c * w + a * y - b * x, w - a * x - b * y - c * z];
}

function push({ data }: Body<Momentum | null>, force: Vec3, torque: Vec3): void {
  if (!data) return;
  data.velocity = plus(data.velocity, force, STEP);
  data.angularVelocity = plus(data.angularVelocity, torque, STEP / INERTIA);
}

const world = new World<Momentum | null>();
world.add({ shape: halfSpace({ normal: [0, 1, 0] }), fixed: true, data: null });
const shape = box({ halfExtents: [0.5, 0.5, 0.5] });
const boxes = [0, 1, 2, 3, 4].map((i) =>
  world.add({
    shape,
    position: [0.04 * Math.sin(3 * i), 0.55 + 1.05 * i, 0.04 * Math.cos(2 * i)],
    rotation: [0.004, 0.05 * i, 0, 1],
    data: { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] },
  }),
);

for (let step = 0; step < SECONDS / STEP; step++) {
  // Every force is found before any is applied, so that none sees another's effect.
  const penalties = world.contacts().map((manifold) => {
    const [a, b] = [manifold.a, manifold.b].map(({ position, data }) => ({ position, ...data }));
    return { manifold, ...penaltyForce(manifold, { ...CONTACT, a, b }) };
  });
  for (const { manifold, force, torque, torqueA } of penalties) {
    push(manifold.a, plus([0, 0, 0], force, -1), torqueA);
    push(manifold.b, force, torque);
  }
  for (const body of boxes) {
    push(body, GRAVITY, [0, 0, 0]);
    const { velocity, angularVelocity } = body.data as Momentum;
    world.move(body, {
      position: plus(body.position, velocity, STEP),
      rotation: turned(body.rotation, angularVelocity),
    });
  }
}

/** Where each box ended, from the bottom up, and how fast it was still moving. */
export const stack = boxes.map(({ position, data }) => {
  const { velocity, angularVelocity } = data as Momentum;
  return { height: position[1], speed: Math.hypot(...velocity), spin: Math.hypot(...angularVelocity) };
});
console.table(stack);
