// Every kind of shape against every other, in every query, checked against the same query of their meshes.
import * as osculate from 'osculate';
import { describe, expect, test } from 'vitest';
import { hoop, ball as nurbsBall } from '../splines/shapes.ts';
import { torusMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, length, scale, subtract } from '../support/vectors.ts';
import { at, ball, block, difference, rod } from './parts.ts';

const { bounds, closestPoint, contacts, distance, intersects, penetration, raycast, support, timeOfImpact, toMesh } =
  osculate;

const TOLERANCE = 0.02;
/** Either mesh may stray, and a baked field is its own mesh. */
const SLACK = 2 * TOLERANCE + 1e-3;
const ring = torusMesh(0.7, 0.3, 12, 6);
const notched = difference(block(0.8), at(rod(0.5, 1), [0.6, 0, 0]));

const KINDS = {
  sphere: ball(0.8),
  box: block(0.8, 0.5, 0.6),
  capsule: osculate.capsule({ halfHeight: 0.5, radius: 0.4 }),
  cylinder: rod(0.6, 0.7),
  cone: osculate.cone({ halfHeight: 0.8, radius: 0.7 }),
  ellipsoid: osculate.ellipsoid({ radii: [0.9, 0.5, 0.7] }),
  convexHull: osculate.convexHull({ points: ring.vertices }),
  customConvex: osculate.customConvex({
    support(direction, out) {
      for (let i = 0; i < 3; i++) out[i] = direction[i] < 0 ? -0.5 : 0.6;
    },
  }),
  minkowskiSum: osculate.minkowskiSum({ a: { shape: block(0.3) }, b: { shape: rod(0.3, 0.3) } }),
  minkowskiDifference: osculate.minkowskiDifference({ a: { shape: block(0.4) }, b: at(ball(0.3), [0.1, 0, 0]) }),
  halfSpace: osculate.halfSpace({ normal: [0, 1, 0] }),
  mesh: osculate.mesh(ring),
  'open mesh': osculate.mesh({ ...ring, solid: false }),
  deformableMesh: osculate.deformableMesh(ring),
  heightfield: osculate.heightfield({
    rows: 3,
    columns: 3,
    heights: [0, 0.2, 0, 0.1, 0.5, 0.2, 0, 0.1, 0.3],
    size: [3, 3],
  }),
  compound: osculate.compound({ children: [at(ball(0.5), [-0.6, 0, 0]), at(block(0.4), [0.5, 0, 0])] }),
  pointCloud: osculate.pointCloud({ points: [-0.5, 0, 0, 0.4, 0.2, 0, 0, -0.3, 0.4], radius: 0.4 }),
  voxels: osculate.voxels({ cells: [-1, -1, -1, 0, -1, -1, 0, 0, -1, 0, 0, 0], size: 0.6 }),
  csg: notched,
  distanceField: osculate.bakeDistanceField(notched, { resolution: 10 }),
  nurbsSurface: nurbsBall(0.8, { solid: true, tolerance: 1e-3 }),
  nurbsCurve: hoop(0.7, 0.3),
  rounded: osculate.rounded({ shape: osculate.mesh(ring), radius: 0.1 }),
  scaled: osculate.scaled({ shape: notched, scale: [-1, 0.7, 1.1] }),
};
const NAMES = Object.keys(KINDS);
const CONVEX = NAMES.slice(0, NAMES.indexOf('halfSpace'));
const ENDLESS = ['halfSpace', 'heightfield'];
/** Their depth is by triangle, by child or by core, and so differs from that of their meshes. */
const OWN_DEPTH = ['open mesh', 'compound', 'rounded', 'nurbsCurve', 'halfSpace'];
const MESHES = Object.fromEntries(
  NAMES.map((name) => [name, toMesh(KINDS[name], { tolerance: TOLERANCE, extent: 20 })]),
);

const expectClose = (value, truth, slack, what) => expect(Math.abs(value - truth), what).toBeLessThanOrEqual(slack);
const meshed = (collider, name) => ({ ...collider, shape: MESHES[name] });

test('the table has every kind that JSON knows', () => {
  const known = (() => {
    try {
      osculate.shapeFromJSON({ type: '' });
    } catch (error) {
      return error.message.match(/one of (.*), but/)[1].split(', ');
    }
  })();
  expect(NAMES).toEqual(expect.arrayContaining(known));
});

describe.each(NAMES)('%s', (nameA) => {
  const random = seeded(NAMES.indexOf(nameA));
  const a = at(KINDS[nameA], random.point(0.1), ENDLESS.includes(nameA) ? undefined : random.rotation());
  const meshA = meshed(a, nameA);

  test('alone', () => {
    for (let i = 0; i < 8; i++) {
      const point = random.point(1.2);
      expectClose(closestPoint(a, point).distance, closestPoint(meshA, point).distance, SLACK, 'closestPoint');
      const origin = add(random.point(1), [0, 3, 0]);
      const target = closestPoint(meshA, scale(point, 0.5));
      const ray = { origin, direction: subtract(add(target.point, scale(target.normal, -2 * SLACK)), origin) };
      const hit = raycast(a, ray);
      expect(hit === null).toBe(raycast(meshA, ray) === null);
      if (hit) expectClose(closestPoint(meshA, hit.point).distance, 0, SLACK, 'raycast');
    }
    if (!ENDLESS.includes(nameA)) {
      for (const end of ['min', 'max'])
        expectClose(length(subtract(bounds(a)[end], bounds(meshA)[end])), 0, SLACK, 'bounds');
    }
    if (CONVEX.includes(nameA)) expectClose(support(a, [0, 1, 0])[1], bounds(meshA).max[1], SLACK, 'support');
    else expect(() => support(a, [0, 1, 0])).toThrow(/convex/);
    if (nameA === 'customConvex') return;
    for (const copy of [
      osculate.shapeFromJSON(JSON.parse(JSON.stringify(a.shape))),
      osculate.deserialize(osculate.serialize(a.shape)),
    ]) {
      expectClose(
        closestPoint({ ...a, shape: copy }, [1, 2, 0]).distance,
        closestPoint(a, [1, 2, 0]).distance,
        1e-9,
        'copy',
      );
    }
  });

  test.each(NAMES)('against %s', (nameB) => {
    // B comes down on A. An endless one is upside down, so that there is room between the two.
    const seed = seeded(NAMES.indexOf(nameA) * NAMES.length + NAMES.indexOf(nameB));
    const rotation = ENDLESS.includes(nameB) ? [1, 0, 0, 0] : seed.rotation();
    const [x, z] = seed.point(0.2, 2);
    const place = (y) => at(KINDS[nameB], [x + 0.4, y, z], rotation);
    const far = place(3.2);
    const falling = { ...far, to: { position: place(-0.5).position } };
    if (nameA === 'halfSpace' && nameB === 'halfSpace') {
      for (const query of [intersects, distance, penetration, contacts, timeOfImpact])
        expect(() => query(a, far)).toThrow(/half/i);
      return;
    }

    const gap = distance(a, far);
    expectClose(gap.distance, distance(meshA, meshed(far, nameB)).distance, SLACK, 'distance');
    expectClose(closestPoint(meshA, gap.pointA).distance, 0, SLACK, 'pointA');
    expectClose(closestPoint(meshed(far, nameB), gap.pointB).distance, 0, SLACK, 'pointB');
    expect([intersects(a, far), penetration(a, far), contacts(a, far)]).toEqual([false, null, []]);
    expect(intersects(a, far, { margin: gap.distance + SLACK })).toBe(true);

    const impact = timeOfImpact(a, falling);
    const meshImpact = timeOfImpact(meshA, meshed(falling, nameB));
    const height = 3.2 - 3.7 * impact.time;
    expect(impact.converged).toBe(true);
    expectClose(distance(meshA, meshed(place(height), nameB), { tolerance: 1e-3 }).distance, 0, SLACK, 'timeOfImpact');
    if (meshImpact.time < impact.time)
      expectClose(distance(a, place(3.2 - 3.7 * meshImpact.time)).distance, 0, SLACK, 'first');

    const sunk = { ...place(height), position: add(place(height).position, scale(impact.normal, -0.15)) };
    const overlap = penetration(a, sunk);
    expect([intersects(a, sunk), intersects(meshA, meshed(sunk, nameB))]).toEqual([true, true]);
    expect(overlap.depth).toBeGreaterThan(0);
    if (![nameA, nameB].some((name) => OWN_DEPTH.includes(name))) {
      const { depth } = penetration(meshA, meshed(sunk, nameB));
      // No shorter move than the depth of two meshes can part them, and for convex shapes a longer one may be needed.
      if (CONVEX.includes(nameA) && CONVEX.includes(nameB)) expect(overlap.depth).toBeGreaterThan(depth - SLACK);
      else expectClose(overlap.depth, depth, SLACK + 0.05 * depth, 'penetration');
    }
    const points = contacts(a, sunk).flatMap((manifold) => manifold.points);
    expect(Math.min(...points.map((point) => point.distance)), 'contacts').toBeLessThan(0);

    const world = new osculate.World();
    const [, body] = [world.add(a), world.add(far)];
    expect(world.pairs()).toHaveLength(0);
    world.move(body, sunk);
    expect(world.pairs()).toHaveLength(1);
  });
});
