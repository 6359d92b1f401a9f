// A contender for whole frames: move every box, then learn which intersect. A row is like "10000 turning mixed".
import { type Job, serve } from '../harness/race.ts';
import { MovingBoxes } from './scenes.ts';
import { hullPoints, kindOf, MovingWorld, Turns } from './worlds.ts';

/**
 * Rapier has no all-pairs query, and sensors pair only when they have bodies that are not fixed. Its cheapest way is
 * sensors on kinematic bodies, counted from the events of a step. So its figure is a whole physics step.
 */
async function rapier(scene: MovingBoxes, turns: Turns | null, mixed: boolean): Promise<() => number> {
  const R = await import('@dimforge/rapier3d-simd-compat');
  await R.init();
  const world = new R.World({ x: 0, y: 0, z: 0 });
  const events = new R.EventQueue(true);
  const { centers } = scene;
  const { ColliderDesc } = R;
  type Description = InstanceType<typeof ColliderDesc>;
  const makers = {
    box: (half: number): Description => ColliderDesc.cuboid(half, half, half),
    sphere: (half: number): Description => ColliderDesc.ball(half),
    capsule: (half: number): Description => ColliderDesc.capsule(half / 2, half / 2),
    cylinder: (half: number): Description => ColliderDesc.cylinder(half, half),
    hull: (half: number): Description => ColliderDesc.convexHull(Float32Array.from(hullPoints(half))) as Description,
  };
  const bodies = Array.from(scene.halves, (half, i) => {
    const body = world.createRigidBody(
      R.RigidBodyDesc.kinematicPositionBased().setTranslation(centers[3 * i], centers[3 * i + 1], centers[3 * i + 2]),
    );
    const sensor = makers[kindOf(i, mixed)](half)
      .setSensor(true)
      .setActiveCollisionTypes(R.ActiveCollisionTypes.ALL)
      .setActiveEvents(R.ActiveEvents.COLLISION_EVENTS);
    world.createCollider(sensor, body);
    return body;
  });
  let pairs = 0;
  return () => {
    scene.step();
    turns?.step();
    const q = turns?.rotations;
    for (let i = 0; i < bodies.length; i++) {
      bodies[i].setTranslation({ x: centers[3 * i], y: centers[3 * i + 1], z: centers[3 * i + 2] }, true);
      if (q) bodies[i].setRotation({ x: q[4 * i], y: q[4 * i + 1], z: q[4 * i + 2], w: q[4 * i + 3] }, true);
    }
    world.step(events);
    events.drainCollisionEvents((_a, _b, began) => {
      pairs += began ? 1 : -1;
    });
    return pairs;
  };
}

function osculate(scene: MovingBoxes, turns: Turns | null, mixed: boolean): () => number {
  const world = new MovingWorld(scene, turns, mixed);
  return () => world.frame();
}

serve(async (row): Promise<Job> => {
  const count = Number.parseInt(row, 10);
  const turns = row.includes('turning') ? new Turns(count) : null;
  const frame = await (process.argv[2] === 'osculate' ? osculate : rapier)(
    new MovingBoxes('uniform', count),
    turns,
    row.endsWith('mixed'),
  );
  let pairs = 0;
  return { run: () => (pairs = frame()), answer: () => pairs };
});
