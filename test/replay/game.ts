// A long seeded game in both spaces. Its own arithmetic is exact in every engine, so any difference is the library's.
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { seeded } from '../support/random.ts';

const FRAMES = 1500;

/** FNV-1a over the bits of every number in an answer. */
function createHash() {
  const bits = new DataView(new ArrayBuffer(8));
  const hash = { value: 0x811c9dc5, numbers: 0 };
  const add = (item) => {
    if (typeof item === 'object') for (const part of item?.shape ? [item.id] : Object.values(item ?? [])) add(part);
    else {
      bits.setFloat64(0, Number(item));
      for (let i = 0; i < 8; i++) hash.value = Math.imul(hash.value ^ bits.getUint8(i), 0x01000193) >>> 0;
      hash.numbers++;
    }
  };
  return { hash, add };
}

function playIn(lib, d, add) {
  const random = seeded(d);
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, d);
  const turn = () => (d === 2 ? random.between(-4, 4) : random.point(1, 4));
  const points = (count) => Array.from({ length: count }, () => random.point(0.8, d));
  const crate = lib.box({ halfExtents: at(0.9, 0.2, 0.6) });
  const hull = lib.convexHull({ points: points(20) });
  const shapes = [
    crate,
    hull,
    lib.rounded({ shape: crate, radius: 0.1 }),
    lib.compound({
      children: [crate, hull].map((shape) => ({ shape, position: random.point(0.5, d), rotation: turn() })),
    }),
    ...(d === 2
      ? [lib.ellipse({ radii: [0.8, 0.4] }), lib.polygon({ points: [0, 0, 1, 0, 1, 1, 0.5, 0.3, 0, 1] })]
      : [
          lib.ellipsoid({ radii: [0.8, 0.4, 0.5] }),
          lib.cylinder({ halfHeight: 0.2, radius: 1 }),
          lib.cone({ halfHeight: 0.6, radius: 0.7 }),
          lib.toMesh(lib.cylinder({ halfHeight: 0.4, radius: 0.5 }), { tolerance: 0.05 }),
        ]),
  ];

  const world = new lib.World();
  const heights = Array.from({ length: 144 }, () => random.between(0, 1.1));
  const terrain = () => lib.heightfield({ rows: 12, columns: 12, heights, size: [14, 14] });
  const line = () => lib.polyline({ points: heights.slice(0, 15).map((y, i) => [i - 7, y]) });
  world.add({ shape: d === 2 ? line() : terrain(), fixed: true });
  const props = shapes.map((shape, i) => {
    const home = at(random.between(-5, 5), random.between(0.8, 2), random.between(-5, 5));
    const body = world.add({ shape, position: home, sensor: i === 1 });
    return { body, home, way: random.point(2, d), from: turn(), to: turn() };
  });
  const heroes = [lib.capsule({ halfHeight: 0.6, radius: 0.3 }), lib.box({ halfExtents: at(0.3, 0.5, 0.3) })].map(
    (shape, i) => ({
      body: world.add({ shape, position: at(2 * i, 4) }),
      ground: null,
      heading: at(0),
    }),
  );

  for (let frame = 0; frame < FRAMES; frame++) {
    const share = Math.abs((frame % 400) / 200 - 1);
    const mix = (from, to) => from + share * (to - from);
    for (const { body, home, way, from, to } of props) {
      const rotation = d === 2 ? mix(from, to) : from.map((x, i) => mix(x, to[i]));
      world.move(body, { position: home.map((x, i) => x + share * way[i]), rotation });
    }
    for (const hero of heroes) {
      const { body, ground } = hero;
      if (frame % 25 === 0)
        hero.heading = body.position.map((x, i) => (i === 1 ? -0.08 : random.between(-0.08, 0.08) - x / 100));
      const result = lib.moveAndSlide(world, body, hero.heading, {
        maxSlope: 0.7,
        stepHeight: 0.3,
        snapDistance: 0.2,
        ground,
      });
      world.move(body, { position: result.crushed || result.position[1] < -1 ? at(0, 5) : result.position });
      hero.ground = result.ground;
      add(result);
    }
    add(world.raycast({ origin: at(0, 6), direction: random.point(1, d) }));
    if (frame % 10 > 0) continue;
    const thrown = { shape: random.pick(shapes), position: at(random.between(-4, 4), 5), rotation: turn() };
    add(world.cast({ ...thrown, to: { position: random.point(2, d), rotation: turn() } }));
    add([world.events(), world.collisions(), world.contacts({ margin: 0.05 }), world.nearest(thrown)]);
  }
}

export function play() {
  const { hash, add } = createHash();
  playIn(planar, 2, add);
  playIn(spatial, 3, add);
  return hash;
}
