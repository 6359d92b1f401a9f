import { buildHull, type Hull } from '../../dist/hull/hull.js';
import { buildSupportField } from '../../dist/hull/support-field.js';
import { Vector } from '../../dist/math/vector.js';
import { serve } from '../harness/race.ts';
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

serve((row) => {
  const lookups = cloudsOf(row).map(buildHull).map(BUILDERS[process.argv[2]]);
  const found = new Uint32Array(QUERIES);
  return { run: () => askInTurn(lookups, found), answer: () => found };
});
