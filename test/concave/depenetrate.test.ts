import { box, compound, depenetrate, distance, halfSpace, heightfield, mesh, penetration, sphere } from 'osculate';
import { describe, expect, it } from 'vitest';
import { boxMesh, pegMesh, tubeMesh } from '../support/meshes.ts';
import { scale } from '../support/vectors.ts';
import { faultsOfOverlap, LONG, MOST_LONG } from './overlaps.ts';

it('bounds the depth of every class of shape, says when it is local, and parts the pair', () => {
  const count = 36;
  const faults = Array.from({ length: count }, (_, seed) => faultsOfOverlap(seed).map((fault) => [fault, seed])).flat();
  expect(faults.filter(([fault]) => fault !== LONG)).toEqual([]);
  expect(faults.length).toBeLessThanOrEqual(MOST_LONG * 0.75 * count);
});

describe('depenetrate', () => {
  const plates = [
    [1, 0.01, 1],
    [0.01, 1, 1],
  ];

  it('is null for shapes that are apart, and the penetration for convex ones', () => {
    const [a, b] = plates.map((halfExtents) => ({ shape: box({ halfExtents }), position: halfExtents }));
    const { depth, normal, error, local } = penetration(a, b);
    expect(local).toBe(false);
    expect(depenetrate(a, b)).toEqual({ translation: scale(normal, depth).map((x) => x + 0), length: depth, error });
    for (const shape of [a.shape, mesh(boxMesh([1, 1, 1]))])
      expect(depenetrate({ shape, position: [9, 0, 0] }, b)).toBeNull();
    expect(() => depenetrate(a, b, { tolerance: -1 })).toThrow(/tolerance/);
  });

  it('parts plates that cut through each other, whose local depth is only their thickness', () => {
    const [a, b] = plates.map((halves) => ({ shape: mesh(boxMesh(halves)) }));
    const found = depenetrate(a, b);
    expect(penetration(a, b)).toMatchObject({ local: true, depth: expect.closeTo(0.02, 3) });
    expect(found.length).toBeCloseTo(1.01, 6);
    expect(found.length - found.error).toBeCloseTo(0.02, 3);
    expect(distance(a, { ...b, position: found.translation }).distance).toBeGreaterThan(0);
  });

  it.each([0, 0.001])('centres a peg in a hole that leaves it %d, and does not pull it out', (room) => {
    const peg = { shape: mesh(pegMesh(0.5 - room, 2, 12)), position: [0.03, 0, 0.02] };
    const found = depenetrate({ shape: mesh(tubeMesh(0.5, 1, 1, 12)) }, peg);
    expect(Math.abs(found.length - Math.hypot(0.03, 0.02))).toBeLessThanOrEqual(room + 1e-8);
  });

  it('leaves a corner by both of its walls', () => {
    const wall = box({ halfExtents: [1, 1, 1] });
    const corner = compound({
      children: [
        [-1, 0, 0],
        [0, -1, 0],
      ].map((position) => ({ shape: wall, position })),
    });
    const found = depenetrate({ shape: corner }, { shape: sphere({ radius: 0.2 }), position: [0.17, 0.16, 0] });
    expect(found.translation).toEqual([0.03, 0.04, 0].map((x) => expect.closeTo(x, 7)));
    expect(found.error).toBeCloseTo(0.01, 7);
  });

  it('has an infinite length where no move can part the shapes', () => {
    const ground = { shape: heightfield({ rows: 2, columns: 2, heights: [0, 0, 0, 1], size: [1, 1] }) };
    expect(depenetrate(ground, { shape: halfSpace({ normal: [0, 1, 0] }) }).length).toBe(Infinity);
  });
});
