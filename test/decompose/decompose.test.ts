import { closestPoint, decompose, intersects, mesh, shapeFromJSON, sphere } from 'osculate';
import { describe, expect, it } from 'vitest';
import { many } from '../hull/clouds.ts';
import { latheMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, inverse, rotate, scale, subtract } from '../support/vectors.ts';
import { boxDistance, boxes, cuboid, cup, insideOut, join, torus } from './models.ts';

const [LOW, HIGH] = [many(3, () => -1), many(3, () => 1)];
const mix = (a, b, share) => add(a, scale(subtract(b, a), share));
const meshOf = ({ vertices, indices }, solid?) => mesh({ vertices, indices, solid });
const fits = (shape, radius, position = [0, 0, 0]) => !intersects({ shape }, { shape: sphere({ radius }), position });
const within = (random, a, b, c) => mix(a, mix(b, c, random.next()), Math.sqrt(random.next()));

function samplesOfHull({ vertices, faces }, random) {
  const corners = many(vertices.length / 3, (i) => Array.from(vertices.subarray(3 * i, 3 * i + 3)));
  const onFaces = faces.flatMap((face) => many(3, () => within(random, ...many(3, (k) => corners[face[k]]))));
  return [...corners, ...onFaces, ...many(300, () => within(random, ...many(3, () => random.pick(corners))))];
}

/** Checks cover and stray against the model's closed form. */
async function expectSound(model, options) {
  const random = seeded(1);
  const result = await decompose(meshOf(model, model.solid), options);
  const corner = (triangle, k) => model.vertices[model.indices[3 * triangle + k]];
  const onSurface = many(300, () => random.integer(model.indices.length / 3)).map((triangle) =>
    within(random, ...many(3, (k) => corner(triangle, k))),
  );
  const inside = many(2000, () => random.point(1.5)).filter((point) => model.distance(point) < -model.slack);
  const outsideParts = (point) => closestPoint({ shape: result.shape }, point).distance > 1e-9;
  expect([...model.vertices, ...onSurface, ...inside].filter(outsideParts)).toEqual([]);

  const samples = result.shape.children.flatMap(({ shape }) => samplesOfHull(shape, random));
  const stray = samples.reduce((most, point) => Math.max(most, model.distance(point)), 0);
  expect(stray).toBeLessThanOrEqual(result.error + model.slack);
  expect(result.error).toBeLessThan(1.5 * stray + 0.3 * result.tolerance);
  expect(result.converged).toBe(result.error <= result.tolerance);
  return { ...result, count: result.shape.children.length };
}

describe('decompose', { timeout: 30000 }, () => {
  it('keeps a ring and a cup open with few parts', async () => {
    const ring = await expectSound(torus, { tolerance: 0.08 });
    expect([ring.converged, ring.count <= 12, fits(ring.shape, 0.5)]).toEqual([true, true, true]);
    const vessel = await expectSound(cup, { tolerance: 0.07 });
    expect([vessel.converged, vessel.count <= 18, fits(vessel.shape, 0.7)]).toEqual([true, true, true]);
  });

  it('leaves a convex mesh whole, at any tolerance', async () => {
    const { count, error } = await expectSound(boxes([LOW, HIGH]), { tolerance: 1e-7 });
    expect([count, error < 1e-8]).toEqual([1, true]);
  });

  it('cuts a waisted column at its waist, however tight the tolerance', async () => {
    const column = latheMesh(
      [
        [0, 0],
        [4, 0],
        [2.4, 17],
        [3, 28],
        [0, 28],
      ],
      6,
      0.3,
    );
    // Rounded as a file would round them, its flat faces fold a little.
    const vertices = column.vertices.map((vertex) => vertex.map((x) => Math.round(1000 * x) / 1000));
    for (const tolerance of [0.1, 0.003]) {
      const { shape, error } = await decompose({ ...column, vertices }, { tolerance });
      expect([shape.children.length, error <= tolerance]).toEqual([2, true]);
    }
  });

  it('finds the two boxes of an L, however it is turned', async () => {
    const model = boxes(
      [LOW, [1, 0, 1]],
      [
        [-1, 0, -1],
        [0, 1, 1],
      ],
    );
    const rotation = seeded(2).rotation();
    const turned = {
      ...model,
      vertices: model.vertices.map((point) => rotate(rotation, point)),
      distance: (point) => model.distance(rotate(inverse(rotation), point)),
    };
    for (const each of [model, turned]) expect((await expectSound(each, { tolerance: 0.01 })).count).toBe(2);
  });

  it('covers random heaps of overlapping boxes', async () => {
    const random = seeded(3);
    const block = (centre) => [-1, 1].map((sign) => centre.map((x) => x + sign * random.between(0.05, 0.6)));
    for (let round = 0; round < 4; round++) {
      const heap = boxes(...many(2 + round, () => block(random.point(0.8))));
      expect((await expectSound(heap, { tolerance: 0.06 })).converged).toBe(true);
    }
  });

  it('keeps a sealed cavity empty', async () => {
    const [min, max] = [scale(LOW, 0.5), scale(HIGH, 0.5)];
    const hollow = {
      ...join(cuboid(LOW, HIGH), insideOut(cuboid(min, max))),
      distance: (point) => Math.max(boxDistance(point, LOW, HIGH), -boxDistance(point, min, max)),
      slack: 1e-12,
    };
    const { shape, count } = await expectSound(hollow, { tolerance: 0.02 });
    expect([count <= 8, fits(shape, 0.47)]).toEqual([true, true]);
  });

  it('fills leaky and cracked meshes', async () => {
    const cube = boxes([LOW, HIGH]);
    expect((await expectSound({ ...cube, indices: cube.indices.slice(3) }, { tolerance: 0.05 })).count).toBe(1);
    const holed = { ...torus, indices: torus.indices.filter((_, i) => Math.floor(i / 6) % 41 !== 0), slack: 0.012 };
    expect((await expectSound(holed, { tolerance: 0.08 })).count).toBeLessThanOrEqual(12);
    const random = seeded(4);
    const vertices = cube.indices.map((i) => add(cube.vertices[i], random.point(1e-4)));
    const cracked = { ...cube, vertices, indices: many(36, (i) => i), slack: 1e-3 };
    expect((await expectSound(cracked, { tolerance: 0.05 })).count).toBe(1);
  });

  it('fills a slat whose open ends are plugged by posts', async () => {
    const model = boxes(
      [
        [-1, -1, -0.6],
        [-0.4, 1, 0.6],
      ],
      [
        [0.4, -1, -0.6],
        [1, 1, 0.6],
      ],
      [
        [-0.5, -0.4, -0.4],
        [0.5, 0.4, 0.4],
      ],
    );
    // The slat's first four triangles are its ends.
    const indices = model.indices.filter((_, i) => i < 72 || i >= 84);
    expect((await expectSound({ ...model, indices }, { tolerance: 0.05 })).count).toBeLessThanOrEqual(4);
  });

  it('leaves rooms, trays and surfaces hollow, unless told that they are solid', async () => {
    const cube = cuboid(LOW, HIGH);
    const tray = { ...cube, indices: cube.indices.slice(0, 30) };
    for (const shell of [meshOf(insideOut(cube)), meshOf(tray), meshOf(cube, false)]) {
      const { shape } = await decompose(shell, { tolerance: 0.05 });
      expect([shape.children.length <= 8, fits(shape, 0.9)]).toEqual([true, true]);
    }
    expect((await decompose(meshOf(tray, true))).shape.children.length).toBe(1);
  });

  it('takes flat and degenerate meshes', async () => {
    const flat = (...corners) => ({ vertices: corners.map(([x, z]) => [x, 0, z]) });
    const apart = flat([0, 0], [1, 0], [0, 1], [3, 3], [3, 2], [2, 3]);
    const stitches = flat([0, 0], [1, 0], [1, 0], [3, 0], [4, 0], [4, 0]);
    const counts = [apart, stitches, flat([1, 1], [1, 1], [1, 1])].map(async (model) => {
      const { shape, converged } = await decompose(model);
      return converged && shape.children.length;
    });
    expect(await Promise.all(counts)).toEqual([2, 2, 1]);
  });

  it('proves a flat outline at a fine tolerance', async () => {
    const vertices = [0, 0, 0, 3, 0, 0, 3, 1, 0, 1, 1, 0, 1, 3, 0, 0, 3, 0];
    const { shape, error } = await decompose(
      { vertices, indices: [3, 0, 1, 3, 1, 2, 3, 4, 5, 3, 5, 0] },
      { tolerance: 1e-5 },
    );
    expect(error).toBeLessThanOrEqual(1e-5);
    expect(shape.children.length).toBeLessThanOrEqual(3);
    expect(fits(shape, 0.9999, [2, 2, 0])).toBe(true);
  });

  it('says when maxParts stops it short', async () => {
    const errors = [];
    for (const maxParts of [1, 2, 5]) {
      const { count, converged, error } = await expectSound(torus, { tolerance: 0.01, maxParts });
      expect([count, converged]).toEqual([maxParts, false]);
      errors.push(error);
    }
    expect(errors[2]).toBeLessThan(errors[0] / 2);
  });

  it('repeats itself, and works at any scale and place', async () => {
    const [first, second] = await Promise.all([decompose(meshOf(cup)), decompose(meshOf(cup))]);
    expect(JSON.stringify(second)).toBe(JSON.stringify(first));
    expect(shapeFromJSON(JSON.parse(JSON.stringify(first.shape))).children.length).toBe(first.shape.children.length);
    for (const [size, offset] of [
      [1e-20, 0],
      [1e20, 0],
      [1, 1e7],
    ]) {
      const centre = [offset, -offset, 0];
      const vertices = cup.vertices.map((point) => add(scale(point, size), centre));
      const { shape, converged } = await decompose({ vertices, indices: cup.indices });
      expect([converged, shape.children.length <= 18, fits(shape, 0.7 * size, centre)]).toEqual([true, true, true]);
    }
  });

  it('reports progress, lets timers run, and can be cancelled', async () => {
    const shares = [];
    await decompose(meshOf(cup), { onProgress: (share) => shares.push(share) });
    expect([shares[0], shares.at(-1), shares.length > 5]).toEqual([0, 1, true]);
    expect(shares).toEqual([...shares].sort((a, b) => a - b));
    for (const signal of [AbortSignal.abort(), AbortSignal.timeout(50)]) {
      await expect(decompose(meshOf(torus), { tolerance: 1e-4, signal })).rejects.toMatchObject({ code: 'ABORTED' });
    }
  });

  it('refuses bad input by name', async () => {
    for (const source of [undefined, sphere({ radius: 1 }), { shape: meshOf(cup) }]) {
      await expect(decompose(source)).rejects.toThrow(/first argument must be a mesh/);
    }
    const bad = { tolerance: [0, -1, NaN, '1'], maxParts: [0, 1.5, null], onProgress: [1], signal: [{}] };
    for (const [name, values] of Object.entries(bad)) {
      for (const value of values)
        await expect(decompose(meshOf(cup), { [name]: value })).rejects.toThrow(`options.${name}`);
    }
  });
});
