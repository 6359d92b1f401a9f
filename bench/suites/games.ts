// What a game's frame costs beside the queries: rollback, a link to three.js, garbage, and the first move.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { BoxGeometry, InstancedMesh, Matrix4, Quaternion } from 'three';
import { type Body, capsule, createImpact, createRayHit, mesh, moveAndSlide, World } from '../../dist/index.js';
import { linkScene } from '../../dist/three/index.js';
import { firstReleaseFile } from '../harness/first-release.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { CHARACTER, FRAMES, loadLevel, MANNER, standingPlaces, wander } from '../motion/dungeon.ts';
import { MovingBoxes } from '../scenes/scenes.ts';
import { medianTimes } from '../scenes/timing.ts';
import { MovingWorld, Turns } from '../scenes/worlds.ts';

/** Every body has moved since the snapshot that is restored, as in a real rollback. */
function rollBack(): void {
  const scene = new MovingWorld(new MovingBoxes('uniform', 1000));
  const { world } = scene;
  scene.frame();
  const [saved, pairs] = [world.snapshot(), world.pairs().length];
  const restore = (): void => {
    world.snapshot();
    world.restore(saved);
  };
  const [frame, rollback] = medianTimes(600, [(): unknown => scene.frame(), restore]);
  if (world.pairs().length !== pairs) throw new Error('The restored world has other pairs.');
  printTable(
    ['1,000 boxes', 'µs'],
    [
      ['moving and pairing', 1000 * frame],
      ['snapshot and restore', 1000 * rollback],
    ],
  );
  checkTarget('snapshot and restore, in frames', rollback / frame, 'at most', 2);
}

/** By hand is `moveMany` alone, on poses that are ready. */
function followInstances(): void {
  const count = 2000;
  const [scene, turns] = [new MovingBoxes('uniform', count), new Turns(count)];
  const herd = new InstancedMesh(new BoxGeometry(), undefined, count);
  const [linked, byHand] = [new World(), new World()];
  const link = linkScene(linked, herd);
  const bodies: Body[] = linked.bodies.map(({ shape }) => byHand.add({ shape }));
  const poses = new Float64Array(7 * count);
  const [matrix, quaternion] = [new Matrix4(), new Quaternion()];
  const animate = (): void => {
    scene.step();
    turns.step();
    for (let i = 0; i < count; i++) {
      poses.set(scene.centers.subarray(3 * i, 3 * i + 3), 7 * i);
      poses.set(turns.rotations.subarray(4 * i, 4 * i + 4), 7 * i + 3);
      matrix.makeRotationFromQuaternion(quaternion.fromArray(poses, 7 * i + 3));
      herd.setMatrixAt(i, matrix.setPosition(poses[7 * i], poses[7 * i + 1], poses[7 * i + 2]));
    }
  };
  const [hand, update] = medianTimes(
    400,
    [(): void => byHand.moveMany(bodies, poses), (): void => link.update()],
    animate,
  );
  if (linked.pairs().length !== byHand.pairs().length) throw new Error('The linked world has other pairs.');
  printTable(
    ['2,000 moving instances', 'µs'],
    [
      ['moveMany', 1000 * hand],
      ['link.update', 1000 * update],
    ],
  );
  checkTarget('link.update over moveMany', update / hand, 'at most', 2);
}

function bytesAllocated(run: () => void): number {
  run();
  run();
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  run();
  const grown = getHeapStatistics().used_heap_size - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) => sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      grown,
    );
}

async function countGarbage(): Promise<void> {
  const level = await loadLevel();
  const world = new World();
  world.add({ shape: mesh(level), fixed: true });
  const hero = { shape: capsule(CHARACTER), position: [0.5, 0, 0], to: { position: [0.5, 0, 0] } };
  const walk = wander(standingPlaces(level), 6, (position, step) =>
    moveAndSlide(world, { ...hero, position }, step, MANNER),
  );
  const ray = { origin: hero.position, direction: hero.position };
  const [forRay, forCast] = [{ out: createRayHit() }, { out: createImpact(), ignoreSeparating: true }];
  const calls = {
    moveAndSlide: (): unknown => moveAndSlide(world, hero, ray.direction, MANNER),
    'raycast with out': (): unknown => world.raycast(ray, forRay),
    'cast with out': (): unknown => world.cast(hero, forCast),
  };
  const rows = Object.entries(calls).map(([name, call]): [string, number] => {
    const replay = (): void => {
      for (let frame = 0; frame < FRAMES; frame++) {
        hero.position = ray.origin = walk[frame][0];
        ray.direction = walk[frame][1];
        hero.to.position = walk[frame][2];
        call();
      }
    };
    return [name, bytesAllocated(replay) / FRAMES];
  });
  printTable(['in the dungeon', 'bytes of garbage a call'], rows);
  checkTarget('bytes that a character’s frame leaves', rows[0][1], 'at most', 2000);
}

function timeFirstMove(): void {
  const script = fileURLToPath(new URL('../scenes/first-move.ts', import.meta.url));
  const entries = [firstReleaseFile('index.js'), new URL('../../dist/index.js', import.meta.url)];
  const best = (...flags: string[]): number[] => {
    const once = ({ href }: URL): number =>
      Number(execFileSync(process.execPath, [...process.execArgv, script, href, ...flags], { encoding: 'utf8' }));
    const rounds = Array.from({ length: 5 }, () => entries.map(once));
    return entries.map((_, i) => Math.min(...rounds.map((times) => times[i])));
  };
  const [whole, ours] = [best(), best('compiled')];
  printTable(
    ['the first move in the dungeon', 'first release, ms', 'now, ms'],
    [
      ['in a new process', ...whole],
      ['once the code is compiled', ...ours],
    ],
  );
  checkTarget('our part of the first move, over the first release’s', ours[1] / ours[0], 'at most', 0.5);
}

for (const part of [rollBack, followInstances, countGarbage, timeFirstMove]) {
  await part();
  console.log();
}
