import { expect, test } from 'vitest';
import { isEmpty } from '../../build/broadphase/boxes.js';
import { BoxMaker } from '../../build/world/collider-box.js';

test.each([
  ['turned inside out by rounding', [-1, 1e-17], [1, -1e-17], false],
  ['without end', [-Infinity, -Infinity], [Infinity, 0], false],
  ['of nothing', [Infinity, Infinity], [-Infinity, -Infinity], true],
])('bounds %s', (_, min, max, empty) => {
  const box = new Float64Array(6);
  new BoxMaker({ dimensions: 2, bounds: (_collider, out) => Object.assign(out, { min, max }) }).write({}, box, 0);
  expect(isEmpty(box, 0)).toBe(empty);
  expect(box.every(Number.isFinite)).toBe(true);
});
