import { box, contacts, penaltyForce } from 'osculate';
import { expect, test } from 'vitest';

const floor = { shape: box({ halfExtents: [5, 1, 5] }), position: [0, -1, 0] };
const position = [2, 0.49, 0];
const [manifold] = contacts(floor, { shape: box({ halfExtents: [0.5, 0.5, 0.5] }), position });
const near = (vector) => vector.map((x) => expect.closeTo(x, 9));

test('the spring pushes B along the normal, and torques are about each body', () => {
  const { force, torque, torqueA } = penaltyForce(manifold, { stiffness: 100, b: { position } });
  expect([force, torque, torqueA]).toEqual(
    [
      [0, 4, 0],
      [0, 0, 0],
      [0, 0, -8],
    ].map(near),
  );
});

test('the damper resists closing and rocking, and never pulls', () => {
  const moving = (b) => penaltyForce(manifold, { stiffness: 100, damping: 1, b: { position, ...b } });
  expect(moving({ velocity: [0, -1, 0] }).force).toEqual(near([0, 8, 0]));
  expect(moving({ velocity: [0, 9, 0] }).force).toEqual([0, 0, 0]);
  expect(moving({ angularVelocity: [0, 0, 1] }).torque).toEqual(near([0, 0, -1]));
});

test('friction is limited by the push', () => {
  const options = { stiffness: 100, damping: 1, friction: 0.5, a: { velocity: [9, 0, 0] } };
  expect(penaltyForce(manifold, options).force).toEqual(near([2, 4, 0]));
});

test('points that are apart push nothing', () => {
  const [apart] = contacts(floor, { ...floor, position: [0, 1.1, 0] }, { margin: 1 });
  expect(penaltyForce(apart, { stiffness: 100, damping: 9, b: { velocity: [0, -9, 0] } }).force).toEqual([0, 0, 0]);
});

test('bad input is refused by name', () => {
  expect(() => penaltyForce([manifold], { stiffness: 1 })).toThrow(/manifold/);
  expect(() => penaltyForce(manifold, {})).toThrow(/stiffness/);
  expect(() => penaltyForce(manifold, { stiffness: 1, b: { velocity: [1] } })).toThrow(/options\.b\.velocity/);
});

test('the example’s stack of five comes to rest', async () => {
  const { stack } = await import('../../examples/stack.ts');
  expect(stack).toHaveLength(5);
  for (const [i, { height, speed, spin }] of stack.entries()) {
    expect(height).toBeCloseTo(i + 0.5, 2);
    expect(Math.max(speed, spin)).toBeLessThan(1e-3);
  }
});
