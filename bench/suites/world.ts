// Worlds: whole frames against Rapier, a few movers among many fixed bodies, growth, and memory under churn.
import { box, sphere, World } from '../../dist/index.js';
import { race } from '../harness/race.ts';
import { randomUnit, seeded } from '../harness/random.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { MovingBoxes } from '../scenes/scenes.ts';
import { medianTimes, memoryInUse } from '../scenes/timing.ts';
import { MovingWorld } from '../scenes/worlds.ts';

async function raceRapier(): Promise<void> {
  const module = new URL('../scenes/frames.ts', import.meta.url);
  const names = ['osculate', 'rapier'];
  const contenders = names.map((name) => ({ name, module, args: [name] }));
  const results = await race(
    contenders,
    ['10000', '10000 turning', '10000 turning mixed', '100000', '100000 turning'],
    10,
  );
  const rows = Object.entries(results).map(([row, outcomes]): [string, number, number, number] => {
    const [ours, theirs] = names.map((name) => outcomes[name]);
    // Rapier works in single precision, so it may differ on a few grazing pairs.
    if (Math.abs(Number(theirs.answer) / Number(ours.answer) - 1) > 1e-3) {
      throw new Error(`Of ${row} bodies, we found ${ours.answer} pairs and Rapier found ${theirs.answer}.`);
    }
    return [row, ours.milliseconds, theirs.milliseconds, theirs.milliseconds / ours.milliseconds];
  });
  printTable(['moving bodies', 'frame, ms', 'Rapier’s physics step, ms', 'ratio'], rows);
  // Only boxes and spheres have a shortcut, and the target of 3 is theirs.
  for (const [row, , , ratio] of rows)
    checkTarget(`times Rapier at ${row}`, ratio, 'at least', row.endsWith('mixed') ? 1 : 3);
}

/** A frame of 100 movers, and a run of 1,000 rays, among fixed bodies at a constant density. */
function amongFixed(count: number): { frame(): unknown; rays(): unknown } {
  const random = seeded(1);
  const { centers, halves } = new MovingBoxes('uniform', count);
  const anywhere = (): number[] => [0, 1, 2].map(() => Math.cbrt(8 * count) * random());
  const world = new World();
  halves.forEach((half, i) => {
    const position = centers.subarray(3 * i, 3 * i + 3);
    world.add({ shape: box({ halfExtents: [half, half, half] }), position, fixed: true });
  });
  const movers = Array.from({ length: 100 }, () => {
    const pose = { position: anywhere() };
    return { pose, body: world.add({ shape: box({ halfExtents: [0.5, 0.5, 0.5] }), ...pose }) };
  });
  const frame = (): unknown => {
    for (const { pose, body } of movers) {
      for (let axis = 0; axis < 3; axis++) pose.position[axis] += 0.1 * (random() - 0.5);
      world.move(body, pose);
    }
    return world.pairs();
  };
  const rays = Array.from({ length: 1000 }, () => ({ origin: anywhere(), direction: randomUnit(random, 3) }));
  return { frame, rays: () => rays.map((ray) => world.raycast(ray)) };
}

function compareFixedCounts(): void {
  const counts = [1000, 100_000];
  const [few, many] = counts.map(amongFixed);
  const frames = medianTimes(2000, [few.frame, many.frame]);
  const rays = medianTimes(20, [few.rays, many.rays]);
  printTable(
    ['fixed bodies', 'frame of 100 movers, µs', 'raycast, µs'],
    counts.map((count, i) => [count, 1000 * frames[i], rays[i]]),
  );
  checkTarget('100,000 fixed bodies over 1,000', frames[1] / frames[0], 'at most', 3);
}

function growToAMillion(): void {
  const [small, large] = [100_000, 1_000_000].map((count) => {
    const scene = new MovingBoxes('uniform', count);
    const before = memoryInUse();
    const world = new MovingWorld(scene);
    world.frame();
    return { count, frame: () => world.frame(), megabytes: (memoryInUse() - before) / 1e6 };
  });
  const times = medianTimes(5, [small.frame, large.frame]);
  printTable(
    ['moving boxes', 'frame, ms', 'MB with their shapes'],
    [small, large].map(({ count, megabytes }, i) => [count, times[i], megabytes]),
  );
  checkTarget('growth of time', times[1] / times[0], 'at most', 15);
  checkTarget('growth of memory', large.megabytes / small.megabytes, 'at most', 15);
}

/** How many bytes more a world holds after 100,000 frames of adding and removing than after 10,000. */
function churn(): number {
  const random = seeded(2);
  const world = new World();
  const spawn = (): ReturnType<World['add']> =>
    world.add({ shape: sphere({ radius: 0.5 }), position: [0, 1, 2].map(() => 6 * random()), fixed: random() < 0.3 });
  const bodies = Array.from({ length: 50 }, spawn);
  const run = (frames: number): number => {
    for (let frame = 0; frame < frames; frame++) {
      const i = Math.floor(random() * bodies.length);
      world.remove(bodies[i]);
      bodies[i] = spawn();
      world.events();
      world.nearest(bodies[i]);
    }
    return memoryInUse();
  };
  const settled = run(10_000);
  return run(100_000) - settled;
}

await raceRapier();
console.log();
compareFixedCounts();
checkTarget('bytes kept by a frame of adding and removing', churn() / 100_000, 'at most', 1);
console.log();
growToAMillion();
