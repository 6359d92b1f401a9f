import fc from 'fast-check';
import { createBroadPhase } from 'osculate';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';

const KINDS = ['auto', 'tree', 'sweep', 'grid', 'octree', 'morton', 'kdtree', 'brute'];

/** Pairs as sorted numbers, by plain comparison of every two boxes. */
function expectedPairs(boxes, d) {
  const count = boxes.length / (2 * d);
  const found = [];
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) {
      let axis = 0;
      for (; axis < d; axis++) {
        const [i, j] = [2 * d * a + axis, 2 * d * b + axis];
        if (Math.max(boxes[i], boxes[j]) > Math.min(boxes[i + d], boxes[j + d])) break;
      }
      if (axis === d) found.push(a * count + b);
    }
  }
  return Float64Array.from(found);
}

function foundPairs(phase, boxes) {
  const count = boxes.length / (2 * phase.dimensions);
  const pairs = phase.findPairs(boxes);
  return new Float64Array(pairs.length / 2).map((_, i) => pairs[2 * i] * count + pairs[2 * i + 1]).sort();
}

function expectSame(found, expected, label) {
  expect(found.length, label).toBe(expected.length);
  expect(
    found.findIndex((pair, i) => pair !== expected[i]),
    label,
  ).toBe(-1);
}

const cube = (center, half) => [...center.map((x) => x - half), ...center.map((x) => x + half)];
const vector = (d, make) => Array.from({ length: d }, (_, axis) => make(axis));
const ordinary = (random, d) => cube(random.point(d === 2 ? 30 : 10, d), random.between(0.2, 0.6));

/** Each makes box `i` of a scene in `d` dimensions. */
const SCENES = {
  uniform: ordinary,
  clustered: (random, d, i) =>
    cube(
      vector(d, (axis) => 500 * Math.sin((i % 5) * (axis + 1)) + 2 ** (i % 5) * random.gaussian()),
      0.2,
    ),
  'mixed sizes': (random, d) => cube(random.point(40, d), 0.05 / (random.next() + 1e-3)),
  flat: (random, d) => ordinary(random, d).map((x, k) => (k % d === 1 ? 7 : x)),
  collinear: (random, d) => cube([random.between(0, 900), ...vector(d - 1, () => 0)], 0.5),
  diagonal: (random, d) => cube(Array(d).fill(random.between(0, 900)), 0.5),
  touching: (_, d, i) => {
    const cell = vector(d, (axis) => Math.floor(i / (d === 2 ? 40 : 12) ** axis) % (d === 2 ? 40 : 12));
    return [...cell.map((x) => x * 0.1), ...cell.map((x) => (x + 1) * 0.1)];
  },
  needles: (random, d, i) => cube(random.point(30, d), 0.1).map((x, k) => (k === d + (i % d) ? x + 40 : x)),
  points: (random, d) =>
    cube(
      vector(d, () => random.integer(12)),
      0,
    ),
  'one giant': (random, d, i) => (i === 9 ? cube(random.point(1, d), 1e6) : ordinary(random, d)),
  'one far away': (random, d, i) => (i === 9 ? cube(Array(d).fill(1e9), 1) : ordinary(random, d)),
  'half far away': (random, d, i) => ordinary(random, d).map((x) => x + (i % 2) * 1e15),
  'every scale': (random, d, i) => cube(random.point(2 ** (i / 4 - 200), d), 2 ** (i / 4 - 204)),
  subnormal: (random, d) => ordinary(random, d).map((x) => x * 1e-320),
  'a heap at one point': (random, d, i) => (i % 3 ? ordinary(random, d) : cube(Array(d).fill(1), i % 2)),
  'unbounded and empty': (random, d, i) =>
    ordinary(random, d).map((x, k) => {
      if (i % 50 === 1) return -x;
      return i % 40 === 0 && random.next() < 0.6 ? (k < d ? -1 : 1) * random.pick([Infinity, 1e308]) : x;
    }),
};

const build = (make, d, count, random) =>
  Float64Array.from(Array.from({ length: count }, (_, i) => make(random, d, i)).flat());

describe.each([2, 3])('in %i dimensions', (dimensions) => {
  const phases = KINDS.map((kind) => createBroadPhase(kind, { dimensions }));

  test.each(Object.keys(SCENES))('every kind finds exactly the pairs of the scene "%s"', (name) => {
    for (const count of [0, 1, 2, 30, 1500]) {
      const boxes = build(SCENES[name], dimensions, count, seeded(count));
      const before = boxes.slice();
      const expected = expectedPairs(boxes, dimensions);
      for (const phase of phases) expectSame(foundPairs(phase, boxes), expected, `${phase.kind} of ${count}`);
      expectSame(boxes, before, 'the input');
    }
  });

  test('every kind agrees on boxes with awkward sides', () => {
    const side = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ noNaN: true }));
    const span = fc.tuple(side, side).map((ends) => ends.sort((a, b) => a - b));
    const box = fc.array(span, { minLength: dimensions, maxLength: dimensions });
    const property = fc.property(fc.array(box, { maxLength: 70, size: 'max' }), (list) => {
      const boxes = Float64Array.from(list.flatMap((spans) => [0, 1].flatMap((end) => spans.map((s) => s[end]))));
      const expected = expectedPairs(boxes, dimensions);
      for (const phase of phases) expectSame(foundPairs(phase, boxes), expected, phase.kind);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  test('the kinds agree on scenes large enough to be cut into blocks', () => {
    const spread = (random, d, i) => cube(random.point(i % 4 ? 3e4 ** (1 / d) : 3e3, d), i % 999 ? 0.5 : 20);
    const boxes = build(spread, dimensions, 40_000, seeded(1));
    const [first, ...others] = phases.slice(0, -1).map((phase) => foundPairs(phase, boxes));
    expect(first.length).toBeGreaterThan(10_000);
    for (const found of others) expectSame(found, first);
  });

  test('a kept tree follows drifts, jumps and changes of count, in an order that has no history', () => {
    const random = seeded(5);
    const kept = createBroadPhase('tree', { dimensions });
    const all = build(ordinary, dimensions, 400, random);
    for (let frame = 0; frame < 150; frame++) {
      const [share, step] = [random.pick([0.01, 0.3, 1, 1]), random.pick([0.3, 0.3, 0.3, 5])];
      for (let at = 0; at < all.length; at += 2 * dimensions) {
        const shift = random.point(random.next() < share ? step : 0, dimensions);
        for (let k = 0; k < 2 * dimensions; k++) all[at + k] += shift[k % dimensions];
      }
      const boxes = all.subarray(0, 2 * dimensions * (frame % 7 ? 400 : 300 + random.integer(100)));
      expectSame(foundPairs(kept, boxes), expectedPairs(boxes, dimensions));
      expectSame(kept.findPairs(boxes), createBroadPhase('tree', { dimensions }).findPairs(boxes));
    }
  });
});

test.each(KINDS)('%s takes thousands of boxes at one point', (kind) => {
  expect(createBroadPhase(kind).findPairs(new Float64Array(6 * 2000)).length).toBe(2000 * 1999);
});

test('bad input is refused by name, and the broad phase still works', () => {
  const phase = createBroadPhase('tree');
  expect(() => createBroadPhase('bvh')).toThrow(/kind must be one of 'auto', 'tree'.*"bvh"/);
  expect(() => createBroadPhase('grid', { dimensions: 4 })).toThrow(/dimensions must be 2 or 3/);
  expect(() => phase.findPairs(null)).toThrow(/boxes must be a Float64Array/);
  expect(() => phase.findPairs(new Float64Array(7))).toThrow(/multiple of 6, but got 7/);
  expect(() => phase.findPairs(Float64Array.of(0, 0, 0, 1, Number.NaN, 1))).toThrow(/boxes\[4\].*NaN/);
  expect(phase.findPairs([0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2])).toEqual(Uint32Array.of(0, 1));
});
