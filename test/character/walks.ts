// Seeded walks among bodies that move and turn, judged by plain arithmetic on boxes: no query of the library is asked.
// Run on its own for a longer trial: npx tsx test/character/walks.ts 5000
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { seeded } from '../support/random.ts';

const RADIUS = 0.3;
const HALF_HEIGHT = 0.6;
const FRAMES = 120;
const OPTIONS = { skin: 0.01, stepHeight: 0.3, snapDistance: 0.2 };

/** A slab turns about one axis: Z in the plane, Y or Z in space. */
function toLocal({ position, angle, axis }, point) {
  const local = point.map((x, i) => x - position[i]);
  const [u, v] = axis === 2 ? [0, 1] : [2, 0];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  [local[u], local[v]] = [cos * local[u] + sin * local[v], cos * local[v] - sin * local[u]];
  return local;
}

/** The distance from a segment to a box, by ternary search: it is convex along the segment. */
function segmentToBox(from, to, half) {
  const at = (t) => {
    let squared = 0;
    for (let i = 0; i < half.length; i++)
      squared += Math.max(Math.abs(from[i] + t * (to[i] - from[i])) - half[i], 0) ** 2;
    return Math.sqrt(squared);
  };
  let [low, high] = [0, 1];
  if (at(0.5) > 2) return at(0.5) - 1;
  for (let i = 0; i < 30; i++) {
    const third = (high - low) / 3;
    if (at(low + third) < at(high - third)) high -= third;
    else low += third;
  }
  return at(low);
}

const raised = (point, by) => point.map((x, i) => (i === 1 ? x + by : x));
const gapTo = (slab, pose, center) =>
  segmentToBox(...[-1, 1].map((end) => toLocal(pose, raised(center, end * HALF_HEIGHT))), slab.half) - RADIUS;

function makeLevel(random, d) {
  const at = (x, y, z) => [x, y, z].slice(0, d);
  const still = (half, position, angle = 0, axis = 2) => ({
    half,
    fixed: true,
    speed: 0,
    poseAt: () => ({ position, angle, axis }),
  });
  // A closed room with walls 4 cm thick.
  const slabs = Array.from({ length: 2 * d }, (_, i) =>
    still(
      at(7, 7, 7).map((x, k) => (k === i >> 1 ? 0.02 : x)),
      at(0, 3, 0).map((x, k) => (k === i >> 1 ? x + (i % 2 ? 1 : -1) * (k === 1 ? 3 : 4) : x)),
    ),
  );
  const somewhere = () => at(random.between(-4, 4), random.between(0, 2), random.between(-4, 4));
  const size = () => random.pick([at(1.2, 0.1, 1.2), at(0.02, 1.2, 1.5), at(0.6, 0.6, 0.6), at(1.5, 0.15, 0.3)]);
  for (let i = 0; i < 2 * d - 3; i++)
    slabs.push(still(size(), somewhere(), random.between(-1, 1), d === 3 ? random.pick([1, 2]) : 2));
  for (let i = 0; i < 3 * d - 4; i++) {
    const [half, home, axis] = [size(), somewhere(), d === 3 ? random.pick([1, 1, 2]) : 2];
    const way = random.pick([at(0, 2, 0), at(2, 0, 0), random.point(1.5, d), at(0, 0, 0)]);
    const [rate, spin] = [random.between(0.5, 2) / 60, (random.pick([0, 1]) * random.between(-2, 2)) / 60];
    slabs.push({
      half,
      fixed: false,
      // No point of it, nor of a rider, goes farther in a frame.
      speed: Math.hypot(...way) * rate + Math.abs(spin) * (Math.hypot(...half) + RADIUS),
      poseAt: (frame) => ({
        position: home.map((x, k) => x + way[k] * Math.sin(rate * frame)),
        angle: spin * frame,
        axis,
      }),
    });
  }
  return slabs;
}

/** Returns counts of what happened, and a line for each fault. */
export function walk(seed) {
  const random = seeded(seed);
  const d = 2 + Math.min(seed % 3, 1);
  const lib = d === 3 ? spatial : planar;
  const slabs = makeLevel(random, d);
  const world = new lib.World();
  const poseOf = ({ position, angle, axis }) => ({
    position,
    rotation:
      d === 2
        ? angle
        : [0, axis === 1 ? Math.sin(angle / 2) : 0, axis === 2 ? Math.sin(angle / 2) : 0, Math.cos(angle / 2)],
  });
  const bodies = slabs.map(({ half, fixed, poseAt }) => {
    const shape = lib.box({ halfExtents: half });
    return world.add({
      shape: seed % 3 === 2 && seed % 4 === 0 ? lib.toMesh(shape) : shape,
      fixed,
      ...poseOf(poseAt(0)),
    });
  });
  const shape = lib.capsule({ halfHeight: HALF_HEIGHT, radius: RADIUS });
  let position;
  do position = [random.between(-3.5, 3.5), random.between(1, 4), random.between(-3.5, 3.5)].slice(0, d);
  while (slabs.some((slab) => gapTo(slab, slab.poseAt(0), position) < 0.05));

  const fastest = Math.max(...slabs.map(({ speed }) => speed));
  const tally = { frames: 0, carried: 0, crushed: 0, faults: [] };
  let [ground, fall, heading, pace] = [null, 0, [], 0];
  for (let frame = 1; frame <= FRAMES; frame++) {
    slabs.forEach((slab, i) => void (slab.fixed || world.move(bodies[i], poseOf(slab.poseAt(frame)))));
    if (frame % 20 === 1) [heading, pace] = [random.direction(2), random.pick([0, 0.05, 0.1, 0.25])];
    fall += 9.81 / 3600;
    if (ground && random.next() < 0.02) fall = -0.08;
    const step = [pace * heading[0], -fall, pace * heading[1]].slice(0, d);
    const result = lib.moveAndSlide(world, { shape, position }, step, { ...OPTIONS, ground });
    const fault = (what) => tally.faults.push(`walk ${seed}, frame ${frame}: ${what}`);

    slabs.forEach((slab, i) => {
      // Only a body that moves may crush.
      if (result.crushed && !slab.fixed) return;
      const pose = slab.poseAt(frame);
      const gap = gapTo(slab, pose, result.position);
      if (gap < -1e-4) fault(`${-gap} deep in body ${i}`);
      const way = [toLocal(slab.poseAt(frame - 1), position), toLocal(pose, result.position)];
      if (segmentToBox(...way, slab.half) === 0) fault(`through body ${i}`);
    });
    const moved = Math.hypot(...result.position.map((x, i) => x - position[i]));
    // The move itself, a step or a snap, being carried, and being pushed out of a wedge.
    const most = Math.hypot(...step) + OPTIONS.stepHeight + fastest + 4 * 2 * fastest;
    if (!(moved <= most)) fault(`a leap of ${moved}`);
    if (result.grounded !== (result.ground !== null)) fault('grounded, but on nothing');

    tally.frames++;
    if (ground && !ground.body.fixed) tally.carried++;
    ({ position, ground } = result);
    if (ground) fall = 0;
    // A game ends here.
    if (result.crushed) return { ...tally, crushed: 1 };
  }
  return tally;
}

export function walks(first, count) {
  const all = Array.from({ length: count }, (_, i) => walk(first + i));
  const sum = (key) => all.reduce((total, tally) => total + tally[key], 0);
  return {
    frames: sum('frames'),
    carried: sum('carried'),
    crushed: sum('crushed'),
    faults: all.flatMap(({ faults }) => faults),
  };
}

if (process.argv[1].endsWith('walks.ts')) {
  const tally = walks(Number(process.argv[3] ?? 0), Number(process.argv[2] ?? 5000));
  console.log(tally);
  process.exitCode = tally.faults.length > 0 ? 1 : 0;
}
