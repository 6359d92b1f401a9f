import { buildHull, type Hull } from '../../build/math/hull/hull.js';
import { buildSupportField } from '../../build/math/hull/support-field.js';
import { Vector } from '../../build/math/vector.js';
import { convexHull, support, type Vec3 } from '../../dist/index.js';
import { type Job, serve } from '../harness/race.ts';
import { FourSamples, LatitudeTable, type Lookup, NearestSample, Scan } from './baselines.ts';
import { cloudsOf, QUERIES, randomDirections } from './inputs.ts';

const sample = (hull: Hull): Float32Array =>
  new LatitudeTable(hull.vertices, buildSupportField(hull), new Vector()).samples;

const BUILDERS: Record<string, (hull: Hull) => Lookup> = {
  field: buildSupportField,
  nearest: (hull) => new NearestSample(sample(hull)),
  four: (hull) => new FourSamples(sample(hull)),
  scan: (hull) => new Scan(hull.vertices),
};

const directions = randomDirections();
const direction = new Vector();

function askInTurn(lookups: Lookup[], found: Uint32Array): void {
  for (let i = 0, hull = 0; i < QUERIES; i++) {
    found[i] = lookups[hull].farthest(direction.load(directions, 3 * i));
    if (++hull === lookups.length) hull = 0;
  }
}

/** Through the public `support`, which also checks its arguments, applies the pose and writes the point. */
function askPublicly(clouds: Float64Array[]): Job {
  const colliders = clouds.map((points) => ({ shape: convexHull({ points }) }));
  const along: Vec3 = [0.5, 0.5, 0.5];
  const out: Vec3 = [0.5, 0.5, 0.5];
  const foundX = new Float64Array(QUERIES);
  const run = (): void => {
    for (let i = 0, hull = 0; i < QUERIES; i++) {
      for (let axis = 0; axis < 3; axis++) along[axis] = directions[3 * i + axis];
      foundX[i] = support(colliders[hull], along, out)[0];
      if (++hull === colliders.length) hull = 0;
    }
  };
  const answer = (): Uint32Array => {
    const xs = clouds.map((points) => points.filter((_, i) => i % 3 === 0));
    return Uint32Array.from(foundX, (x, i) => xs[i % xs.length].indexOf(x));
  };
  return { run, answer };
}

serve((row) => {
  if (process.argv[2] === 'public') return askPublicly(cloudsOf(row));
  const lookups = cloudsOf(row).map(buildHull).map(BUILDERS[process.argv[2]]);
  const found = new Uint32Array(QUERIES);
  return { run: () => askInTurn(lookups, found), answer: () => found };
});
