// A contender for whole frames: move every box, then learn which intersect. A row is a count.
import { type Job, serve } from '../harness/race.ts';
import { MovingBoxes } from './scenes.ts';
import { MovingWorld } from './worlds.ts';

/** Rapier has no all-pairs query. Its cheapest way is sensors without bodies, counted from the events of a step. */
async function rapier(scene: MovingBoxes): Promise<() => number> {
  const R = await import('@dimforge/rapier3d-simd-compat');
  await R.init();
  const world = new R.World({ x: 0, y: 0, z: 0 });
  const events = new R.EventQueue(true);
  const { centers } = scene;
  const colliders = Array.from(scene.halves, (half, i) =>
    world.createCollider(
      R.ColliderDesc.cuboid(half, half, half)
        .setTranslation(centers[3 * i], centers[3 * i + 1], centers[3 * i + 2])
        .setSensor(true)
        .setActiveCollisionTypes(R.ActiveCollisionTypes.ALL)
        .setActiveEvents(R.ActiveEvents.COLLISION_EVENTS),
    ),
  );
  const position = { x: 0.5, y: 0.5, z: 0.5 };
  let pairs = 0;
  return () => {
    scene.step();
    for (let i = 0; i < colliders.length; i++) {
      position.x = centers[3 * i];
      position.y = centers[3 * i + 1];
      position.z = centers[3 * i + 2];
      colliders[i].setTranslation(position);
    }
    world.step(events);
    events.drainCollisionEvents((_a, _b, began) => {
      pairs += began ? 1 : -1;
    });
    return pairs;
  };
}

function osculate(scene: MovingBoxes): () => number {
  const world = new MovingWorld(scene);
  return () => world.frame();
}

serve(async (row): Promise<Job> => {
  const frame = await (process.argv[2] === 'osculate' ? osculate : rapier)(new MovingBoxes('uniform', Number(row)));
  let pairs = 0;
  return { run: () => (pairs = frame()), answer: () => pairs };
});
