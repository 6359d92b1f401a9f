import {
  bakeDistanceField,
  bounds,
  box,
  capsule,
  closestPoint,
  compound,
  cone,
  convexHull,
  customConvex,
  cylinder,
  distance,
  halfSpace,
  heightfield,
  intersects,
  mesh,
  penetration,
  raycast,
  rounded,
  scaled,
  shapeFromJSON,
  sphere,
  support,
} from 'osculate';
import { describe, expect, it } from 'vitest';
import { blobMesh, boxMesh, gridMesh, torusMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, compose, dot, rotate, scale, subtract, toWorld, unit } from '../support/vectors.ts';
import { measured } from './checks.ts';

const random = seeded(12);
const pose = (reach) => ({ position: random.point(reach), rotation: random.rotation() });
const carried = (parent, child) => ({
  shape: child.shape,
  position: toWorld(parent, child.position),
  rotation: compose(parent.rotation, child.rotation),
});
const ball = sphere({ radius: 0.25 });
const brick = box({ halfExtents: [0.4, 0.2, 0.3] });
const ring = mesh(torusMesh(0.4, 0.1, 8, 5));
const CONVEX = [ball, brick, capsule({ halfHeight: 0.3, radius: 0.1 }), cone({ halfHeight: 0.3, radius: 0.2 })];
const ground = halfSpace({ normal: [0, 2, 0] });

describe('a compound', () => {
  const inner = [...CONVEX, ring].map((shape) => ({ shape, ...pose(1) }));
  const children = [
    ...inner.map(({ shape }) => ({ shape, ...pose(1.5) })),
    { shape: compound({ children: inner }), ...pose(1) },
  ];
  const shape = compound({ children });
  const leavesOf = (place) =>
    children.flatMap((child, part) =>
      (child.shape.children ?? [null]).map((nested) => ({
        ...carried(place, nested ? carried(child, nested) : child),
        part,
      })),
    );

  it('answers as its nearest or deepest child does, and names it', () => {
    for (let i = 0; i < 70; i++) {
      const [a, b] = [
        { shape, ...pose(1) },
        { shape: [...CONVEX, ring, shape, ground][i % 7], ...pose(2.5) },
      ];
      const others = b.shape === shape ? leavesOf(b) : [{ ...b, part: -1 }];
      const each = leavesOf(a).flatMap((p) => others.map((q) => ({ ...distance(p, q), partA: p.part, partB: q.part })));
      const [best] = each.sort((p, q) => p.distance - q.distance);
      const [found, reversed] = [measured(a, b), measured(b, a)];
      // Every search reports a depth that it has reached, so none can pass the bound that another has proved.
      const lowest = Math.min(...each.map((it) => it.distance - it.error));
      expect(lowest).toBeGreaterThan(-Infinity);
      for (const it of [found, reversed]) {
        expect(it.distance).toBeGreaterThan(lowest - 1e-9);
        expect(it.distance).toBeLessThan(best.distance + best.error + 1e-9);
        expect(it.distance - it.error).toBeLessThan(best.distance + 1e-6);
      }
      if (best.error > 1e-5) continue;
      expect([found.partA, found.partB, reversed.partB]).toEqual([best.partA, best.partB, best.partA]);
      expect(dot(found.normal, best.normal)).toBeGreaterThan(0.999);
    }
  });

  it("reaches with its error up to a move that parts the whole, where the depth is one child's or triangle's", () => {
    const slab = box({ halfExtents: [0.5, 5, 5] });
    const wall = { shape: compound({ children: [-0.5, 0.5].map((x) => ({ shape: slab, position: [x, 0, 0] })) }) };
    const ball = (x) => ({ shape: sphere({ radius: 0.1 }), position: [x, 0, 0] });
    // The true depths in the whole wall are 1.1 and 0.9.
    expect(measured(wall, ball(0))).toMatchObject({ distance: -0.1, error: expect.closeTo(1, 9), local: false });
    expect(closestPoint(wall, [0.1, 0, 0])).toMatchObject({
      distance: expect.closeTo(-0.1, 12),
      error: expect.closeTo(1, 9),
    });
    expect(closestPoint(wall, [0.9, 0, 0]).error).toBeLessThan(1e-12);
    expect(measured(wall, ball(2)).error).toBeLessThan(1e-12);
    // Also where the child's own error is wider than its depth.
    const baked = bakeDistanceField(slab, { resolution: 24 });
    const rough = { shape: compound({ children: wall.shape.children.map((child) => ({ ...child, shape: baked })) }) };
    const found = distance(rough, ball(0));
    expect(found.error - found.distance).toBeGreaterThan(1.1);
    expect(found.error).toBeLessThan(Infinity);
    const sheet = { shape: mesh(gridMesh(4, 4, (u, v) => [0, u - 0.5, v - 0.5])) };
    expect(measured(sheet, { shape: slab })).toMatchObject({ distance: -0.5, error: expect.closeTo(0, 8) });
    for (const whole of [wall, sheet])
      expect(measured(whole, { shape: halfSpace({ normal: [0, 1, 0] }) }).error).toBeLessThan(1e-12);
  });

  it('answers rays, points and bounds as its children do', () => {
    const collider = { shape, ...pose(1) };
    const leaves = leavesOf(collider);
    for (let i = 0; i < 100; i++) {
      const origin = random.point(3);
      const ray = { origin, direction: subtract(random.pick(leaves).position, origin) };
      const hits = leaves.map((leaf) => raycast(leaf, ray)?.distance ?? Infinity);
      const hit = raycast(collider, ray);
      expect(hit?.distance ?? Infinity).toBeCloseTo(Math.min(...hits), 7);
      if (hit?.distance > 0) expect(hit.part).toBe(leaves[hits.indexOf(Math.min(...hits))].part);
      const nearest = Math.min(...leaves.map((leaf) => closestPoint(leaf, origin).distance));
      expect(closestPoint(collider, origin).distance).toBeCloseTo(nearest, 5);
    }
    expect(bounds(collider).max[1]).toBeCloseTo(Math.max(...leaves.map((leaf) => bounds(leaf).max[1])), 10);
  });

  it('shears its turned children when scaled unevenly', () => {
    const [place, factors] = [pose(0.5), [2, -0.5, 1]];
    const data = boxMesh([0.4, 0.2, 0.3]);
    const points = data.vertices.map((vertex) => toWorld(place, vertex).map((x, axis) => x * factors[axis]));
    for (const child of [brick, mesh(data)]) {
      const sheared = scaled({ shape: compound({ children: [{ shape: child, ...place }] }), scale: factors });
      for (let i = 0; i < 30; i++) {
        const b = { shape: ball, position: random.point(1) };
        expect(measured({ shape: sheared }, b).distance).toBeCloseTo(
          distance({ shape: convexHull({ points }) }, b).distance,
          8,
        );
      }
    }
  });

  it('lets a custom support function start queries of its own', () => {
    const nosy = customConvex({
      support: (direction, out) => {
        distance({ shape }, { shape: brick });
        return support({ shape: brick }, direction, out);
      },
    });
    const place = { position: [3, 1, 0] };
    expect(distance({ shape }, { shape: nosy, ...place }).distance).toBeCloseTo(
      distance({ shape }, { shape: brick, ...place }).distance,
      5,
    );
  });
});

it('stretches the rounding of a mesh along with it', () => {
  const stretch = (shape) => ({ shape: scaled({ shape: rounded({ shape, radius: 0.2 }), scale: [2, 1, -0.5] }) });
  const [found, expected] = [stretch(mesh(boxMesh([0.4, 0.2, 0.3]))), stretch(brick)];
  for (let i = 0; i < 40; i++) {
    const b = { shape: CONVEX[i % 4], ...pose(1.5) };
    const gap = distance(expected, b).distance;
    if (gap > 0) expect(measured(found, b).distance).toBeCloseTo(gap, 5);
    else expect(intersects(found, b)).toBe(true);
  }
});

describe('a half-space', () => {
  it('is as far from a shape as its lowest point', () => {
    const data = blobMesh(8, 6, 0.3);
    for (const [shape, hull] of [
      ...CONVEX.map((it) => [it, it]),
      [mesh(data), convexHull({ points: data.vertices })],
    ]) {
      const [a, b] = [
        { shape: ground, ...pose(1) },
        { shape, ...pose(1) },
      ];
      const up = rotate(a.rotation, [0, 1, 0]);
      const lowest = support({ ...b, shape: hull }, scale(up, -1));
      const height = dot(subtract(lowest, a.position), up);
      for (const [found, point, sign] of [
        [measured(a, b), 'pointB', 1],
        [measured(b, a), 'pointA', -1],
      ]) {
        expect(found.distance).toBeCloseTo(height, 10);
        expect(dot(found.normal, up)).toBeCloseTo(sign, 10);
        expect(found[point]).toEqual(lowest.map((x) => expect.closeTo(x, 9)));
      }
    }
  });

  it('answers rays, points and bounds, also when scaled or rounded', () => {
    const down = { origin: [5, 3, 0], direction: [0, -1, 0] };
    expect(raycast({ shape: ground }, down)).toMatchObject({ distance: 3, normal: [0, 1, 0], triangle: -1 });
    expect(raycast({ shape: ground }, { ...down, direction: [1, 0, 0] })).toBeNull();
    expect(raycast({ shape: rounded({ shape: ground, radius: 1 }) }, down).distance).toBe(2);
    expect(closestPoint({ shape: ground }, [1, -2, 3])).toMatchObject({ distance: -2, point: [1, 0, 3] });
    expect(bounds({ shape: ground, position: [0, 2, 0] })).toEqual({
      min: Array(3).fill(-Infinity),
      max: [Infinity, 2, Infinity],
    });
    const slope = scaled({ shape: halfSpace({ normal: [1, 1, 0] }), scale: [2, 1, 1] });
    expect(closestPoint({ shape: slope }, [0, 0, 0]).normal).toEqual(unit([1, 2, 0]).map((x) => expect.closeTo(x, 12)));
  });

  it('may be part of a compound, but never meets another', () => {
    const room = compound({ children: [{ shape: ground }, { shape: brick, position: [0, 3, 0] }, { shape: ball }] });
    expect(distance({ shape: ball, position: [9, 1, 0] }, { shape: room })).toMatchObject({ distance: 0.75, partB: 0 });
    expect(distance({ shape: room }, { shape: ring, position: [0, 4, 0] }).partA).toBe(1);
    for (const shape of [ground, room])
      expect(() => intersects({ shape }, { shape: ground })).toThrow(/two half-spaces/);
  });
});

describe('a heightfield', () => {
  const [rows, columns] = [9, 12];
  const heights = Array.from({ length: rows * columns }, () => random.between(-0.4, 0.4));
  const shape = heightfield({ rows, columns, heights, size: [6, 4] });
  const top = gridMesh(columns - 1, rows - 1, (u, v) => [
    6 * u - 3,
    heights[Math.round(v * (rows - 1)) * columns + Math.round(u * (columns - 1))],
    4 * v - 2,
  ]);

  it.each([[[1, 1, 1]], [[-1, 2, 0.8]]])('scaled by %j, is from above the mesh of its cells', (factors) => {
    const [field, surface] = [shape, mesh(top)].map((it) => ({ shape: scaled({ shape: it, scale: factors }) }));
    for (let i = 0; i < 100; i++) {
      const b = {
        shape: [...CONVEX, ring][i % 5],
        position: add(random.point(0.8), [0, 1, 0]),
        rotation: random.rotation(),
      };
      const [found, expected] = [measured(field, b), distance(surface, b)];
      if (expected.distance <= 0) expect(found.distance).toBeLessThanOrEqual(0);
      else if (!intersects(field, { ...b, shape: sphere({ radius: 0 }) }))
        expect(found.distance).toBeCloseTo(expected.distance, 5);
      const ray = { origin: add(b.position, [0, 1, 0]), direction: add(random.point(0.2), [0, -1, 0]) };
      const { distance: along, triangle } = raycast(surface, ray);
      expect(raycast(field, ray)).toMatchObject({ distance: expect.closeTo(along, 10), triangle });
      const point = add(random.point(0.5), [0, -0.1, 0]);
      const under = raycast(surface, { origin: point, direction: [0, 1, 0] }) !== null;
      expect(closestPoint(field, point).distance).toBeCloseTo(
        closestPoint(surface, point).distance * (under ? -1 : 1),
        10,
      );
    }
  });

  it('is solid all the way down, between upright walls', () => {
    const field = { shape };
    for (const other of [ball, brick, ring]) {
      for (const y of [-5, -1e9]) expect(intersects(field, { shape: other, position: [0, y, 0] })).toBe(true);
    }
    expect(measured(field, { shape: brick, position: [4, -50, 0] })).toMatchObject({
      distance: expect.closeTo(0.6, 9),
      triangleA: -1,
    });
    expect(raycast(field, { origin: [0, -9, 5], direction: [0, 0, -1] }).distance).toBeCloseTo(3, 9);
    expect(bounds(field)).toEqual({ min: [-3, -Infinity, -2], max: [3, Math.max(...heights), 2] });
  });

  it('gives the depth of what sinks into it', () => {
    const flat = { shape: heightfield({ rows: 20, columns: 20, heights: new Float32Array(400), size: [20, 20] }) };
    for (const other of [brick, mesh(boxMesh([0.4, 0.2, 0.3])), cylinder({ halfHeight: 0.2, radius: 1 })]) {
      for (const y of [0.2, 0.15, -2]) {
        const found = measured(flat, { shape: other, position: [0.1, y, 0.2] });
        expect(Math.abs(found.distance - (y - 0.2))).toBeLessThanOrEqual(0.05 * (0.2 - y) + 1e-9);
        expect(found.normal[1]).toBeGreaterThan(0.99);
      }
    }
  });
});

it('writes JSON that reads back as the same shape', () => {
  const field = heightfield({ rows: 2, columns: 2, heights: [0, 1, 0, 1], size: [1, 2] });
  const children = [
    field,
    ground,
    mesh({ ...boxMesh([1, 1, 1]), solid: false }),
    rounded({ shape: ring, radius: 0.1 }),
  ];
  const shape = scaled({
    shape: compound({ children: children.map((it) => ({ shape: it, ...pose(1) })) }),
    scale: [1, 2, 3],
  });
  const copy = shapeFromJSON(JSON.parse(JSON.stringify(shape)));
  expect(copy.toJSON()).toEqual(shape.toJSON());
  expect(closestPoint({ shape: copy }, [1, 2, 3])).toEqual(closestPoint({ shape }, [1, 2, 3]));
});

it('passes a method on to the leaves, or says why it does not fit', () => {
  const [a, b] = [{ shape: mesh({ ...boxMesh([1, 1, 1]), solid: false }) }, { shape: brick, position: [0, 1.1, 0] }];
  for (const method of ['gjk', 'mpr', 'sat']) {
    expect(intersects(a, b, { method })).toBe(true);
    expect(intersects(a, { ...b, position: [0, 1.3, 0] }, { method })).toBe(false);
    expect(intersects(a, { shape: ring, position: [0, 1, 0] }, { method })).toBe(true);
  }
  for (const method of ['epa', 'sat']) expect(penetration(a, b, { method }).depth).toBeCloseTo(0.1, 9);
  expect(() => intersects({ shape: compound({ children: [{ shape: ball }] }) }, a, { method: 'sat' })).toThrow(/'sat'/);
});

it.each([
  [() => mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 3] }), /indices\[2\].*0 to 2.*got 3/],
  [() => mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [[0, 1, 1.5]] }), /indices\[0\]\[2\]/],
  [() => mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1] }), /indices.length.*multiple of 3/],
  [() => mesh({ vertices: [0, 0, 0, 1, Number.NaN, 0, 0, 1, 0] }), /vertices\[4\].*NaN/],
  [() => mesh({ vertices: [0, 0, 0] }), /Without indices/],
  [() => mesh({ ...boxMesh([1, 1, 1]), solid: 'yes' }), /solid/],
  [() => heightfield({ rows: 2, columns: 3, heights: [0, 0, 0, 0], size: [1, 1] }), /heights.length.*6/],
  [() => heightfield({ rows: 1, columns: 2, heights: [0, 0], size: [1, 1] }), /rows/],
  [() => heightfield({ rows: 2, columns: 2, heights: [0, 0, 0, 0], size: [1, 0] }), /size/],
  [() => halfSpace({ normal: [0, 0, 0] }), /normal.*not zero/],
  [() => compound({ children: [ball] }), /children\[0\] must be a collider/],
  [() => compound({ children: [] }), /at least one/],
])('refuses bad input by name (%#)', (make, message) => {
  expect(make).toThrow(message);
});

it('survives being frozen all the way down, as state libraries do', () => {
  const freeze = (value) => {
    if (typeof value !== 'object' || ArrayBuffer.isView(value)) return value;
    Object.values(value).forEach(freeze);
    return Object.freeze(value);
  };
  const corner = mesh({
    vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
    indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  });
  const ground = heightfield({ rows: 2, columns: 2, heights: [0, 0, 0, 0], size: [4, 4] });
  const [a, b] = freeze([
    { shape: compound({ children: [{ shape: corner }] }), position: [0, 2, 0] },
    { shape: ground },
  ]);
  expect(distance(a, b).distance).toBeCloseTo(2, 12);
});
