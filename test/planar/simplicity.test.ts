import { closestPoint, polygon } from 'osculate/2d';
import { expect, test } from 'vitest';
import { many } from '../hull/clouds.ts';
import { seeded } from '../support/random.ts';
import { encloses, segmentToSegment } from './oracle.ts';

const sidesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);

function faultOf(options) {
  try {
    polygon(options);
    return 'none';
  } catch ({ message }) {
    return message.includes('crosses') ? 'crossing' : message.includes('lies outside') ? 'misplaced' : message;
  }
}

test('the sweep finds a crossing or a misplaced hole just when trying every pair does', () => {
  const random = seeded(1);
  const seen = { none: 0, crossing: 0, misplaced: 0 };
  for (let trial = 0; trial < 3000; trial++) {
    const points = many(3 + random.integer(3), () => random.point(3, 2));
    const holes = many(random.integer(3), () => {
      const [[x, y], size] = [random.point(1.5, 2), random.between(0.1, 0.8)];
      return many(3, () => random.point(size, 2)).map(([u, v]) => [x + u, y + v]);
    });
    const sides = [points, ...holes].flatMap(sidesOf);
    const crosses = sides.some((one, i) =>
      sides.slice(0, i).some((other) => !one.some((end) => other.includes(end)) && segmentToSegment(one, other) === 0),
    );
    const isPlaced = (hole) =>
      [points, ...holes].every((ring) => ring === hole || encloses(sidesOf(ring), hole[0]) === (ring === points));
    const expected = crosses ? 'crossing' : holes.every(isPlaced) ? 'none' : 'misplaced';
    expect(faultOf({ points, holes })).toBe(expected);
    seen[expected]++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(200);
});

test('a star of 100,000 spikes is built, and one crossing in it is found', () => {
  const random = seeded(2);
  const points = many(100_000, (i) => {
    const [radius, angle] = [i % 2 ? random.between(1.5, 2) : 1, (i * Math.PI) / 50_000];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  expect(closestPoint({ shape: polygon({ points }) }, [0, 0]).distance).toBeCloseTo(-1, 9);
  [points[70_001], points[70_005]] = [points[70_005], points[70_001]];
  expect(faultOf({ points })).toBe('crossing');
});
