// Scores many candidate grasps at once: which poses of a two-fingered gripper are clear of a part and of the table?
// Run: npx tsx examples/batch.ts [auto | cpu | threads | webgpu]
import { box, capsule, convexHull } from 'osculate';
import { type Backend, createBatch } from 'osculate/batch';

const CANDIDATES = 50_000;
const UPRIGHT = [0, 0, 0, 1];

const wedge = [
  [-3, 0, -2],
  [3, 0, -2],
  [-3, 0, 2],
  [3, 0, 2],
  [-3, 5, 0],
  [3, 5, 0],
];
const shapes = [
  box({ halfExtents: [50, 1, 50] }),
  convexHull({ points: wedge }),
  capsule({ halfHeight: 2, radius: 0.5 }),
];
const [TABLE, PART, FINGER] = shapes.keys();

/** The same numbers on every run, spread evenly between `low` and `high`. */
function spread(index: number, step: number, low: number, high: number): number {
  return low + (high - low) * ((index * step) % 1);
}

/** The poses of the table, the part and the two fingers, which stand 5 apart. */
function candidate(index: number): number[] {
  const [z, y] = [spread(index, Math.SQRT2, -2, 2), spread(index, Math.E, 1, 6)];
  const turn = spread(index, Math.PI, 0, Math.PI);
  const finger = (side: number): number[] => [side * Math.sin(turn), y, z + side * Math.cos(turn), ...UPRIGHT];
  return [0, -1, 0, ...UPRIGHT, 0, 0, 0, ...UPRIGHT, ...finger(2.5), ...finger(-2.5)];
}

const bodies = [TABLE, PART, FINGER, FINGER];
const poses = new Float64Array(CANDIDATES * bodies.length * 7);
for (let i = 0; i < CANDIDATES; i++) poses.set(candidate(i), i * bodies.length * 7);

const batch = await createBatch({ shapes, backend: process.argv[2] as Backend | undefined });

// Each candidate is an environment. The part rests on the table, so that pair is left out.
const contacts = await batch.collide({ bodies, poses, exclude: [[0, 1]], method: 'mpr' });
const blocked = new Set(contacts.environment);
const clear = Array.from({ length: CANDIDATES }, (_, i) => i).filter((i) => !blocked.has(i));
console.log(`${clear.length} of ${CANDIDATES} grasps are clear (back end: ${contacts.backend}).`);

// The part and the first finger are neighbours in `poses`, so their 14 numbers make one query.
const { distance, error } = await batch.distance({
  pairs: clear.flatMap(() => [PART, FINGER]),
  poses: clear.flatMap((i) => candidate(i).slice(7, 21)),
});
const best = distance.reduce((widest, gap, i) => (gap > distance[widest] ? i : widest), 0);
console.log(
  `Grasp ${clear[best]} leaves that finger most room: ${distance[best].toFixed(3)} ± ${error[best].toPrecision(1)}.`,
);

await batch.close();
