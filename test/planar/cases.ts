// Seeded shape descriptions, and pairs weighted toward what breaks solvers.
import { distance, shapeFromJSON } from 'osculate/2d';
import { add, scale } from '../support/vectors.ts';
import { sizeOf, spin } from './oracle.ts';

export const build = (collider) => ({ ...collider, shape: shapeFromJSON(collider.shape) });
const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** `width` and `height` draw lengths along the two axes. */
function convexShape(random, width, height = width, nested = false) {
  const [x, y] = [width(), height()];
  const inner = () => convexShape(random, width, height, true);
  const placed = () => ({ shape: inner(), position: random.point(x, 2), rotation: random.between(-4, 4) });
  const ring = (count, angle) => list(count, (i) => spin([1, 0], angle(i, count))).map(([u, v]) => [u * x, v * y]);
  return random.pick([
    () => ({ type: 'circle', radius: x }),
    () => ({ type: 'box', halfExtents: [x, y] }),
    () => ({ type: 'box', halfExtents: [x, y] }),
    () => ({ type: 'capsule', halfHeight: x, radius: y }),
    () => ({ type: 'ellipse', radii: [x, y] }),
    () => ({ type: 'convexHull', points: ring(3 + random.integer(12), () => random.between(0, 7)) }),
    () => ({ type: 'convexHull', points: ring(random.pick([3, 4, 6, 8, 48]), (i, n) => (2 * Math.PI * i) / n) }),
    ...(nested
      ? []
      : [
          random.pick([
            () => ({ type: 'rounded', shape: inner(), radius: y }),
            () => ({ type: 'scaled', shape: inner(), scale: [random.pick([-2, 0.5, 1]), random.pick([-1, 0.5, 3])] }),
            () => ({ type: random.pick(['minkowskiSum', 'minkowskiDifference']), a: placed(), b: placed() }),
          ]),
        ]),
  ])();
}

export const ordinaryShape = (random, size = 1) => convexShape(random, () => size * random.between(0.2, 1));

/** Points, segments and clouds that are collinear but for rounding. */
function flatShape(random) {
  const angle = random.pick([0, 0, Math.PI / 4, random.between(0, 7)]);
  const points = list(1 + random.integer(6), () => spin([random.integer(9) / 4 - 1, 0], angle));
  return { type: 'convexHull', points };
}

const at = (shape, position, rotation) => ({ shape, position, rotation });
const anyAngle = (random) => random.between(-7, 7);
const tiny = (random) => random.pick([0, 1, -1]) * 10 ** random.between(-17, -2);
const squareAngle = (random) => (random.integer(8) * Math.PI) / 4 + random.pick([0, tiny(random)]);
const onGrid = (random) => list(2, () => random.integer(9) / 4 - 1 + random.pick([0, 0, tiny(random)]));

function loose(random, first, second) {
  const spread = (sizeOf(first) + sizeOf(second)) * random.pick([0.1, 1, 2]);
  return [at(first, [0, 0], anyAngle(random)), at(second, random.point(spread, 2), anyAngle(random))];
}

/** Moves B along the normal until the gap is next to nothing. */
function graze(random, [a, b]) {
  const found = distance(build(a), build(b), { tolerance: 0 });
  const gap = tiny(random) * Math.min(sizeOf(a.shape), sizeOf(b.shape));
  return [a, { ...b, position: add(b.position, scale(found.normal, gap - found.distance)) }];
}

const perhapsGraze = (random, pair) => (random.next() < 0.5 ? graze(random, pair) : pair);

export const FAMILIES = {
  random: (random) => loose(random, ordinaryShape(random), ordinaryShape(random)),
  grazing: (random) => graze(random, FAMILIES.random(random)),
  aligned(random) {
    const shape = () => convexShape(random, () => random.pick([0.25, 0.5, 1]));
    const first = shape();
    const turn = random.pick([0, anyAngle(random)]);
    const position = spin(random.pick([[0, 0], onGrid(random), onGrid(random)]), turn);
    const b = at(random.pick([first, shape()]), position, turn + squareAngle(random));
    return perhapsGraze(random, [at(first, [0, 0], turn), b]);
  },
  flat(random) {
    const turn = random.pick([0, squareAngle(random), anyAngle(random)]);
    const second = random.next() < 0.6 ? flatShape(random) : ordinaryShape(random);
    const position = spin([onGrid(random)[0], random.pick([0, 0, tiny(random), 0.25])], turn);
    const b = at(second, position, turn + random.pick([0, squareAngle(random), anyAngle(random)]));
    return perhapsGraze(random, [at(flatShape(random), [0, 0], turn), b]);
  },
  scale(random) {
    const size = random.pick([1e-5, 1e5, 1e-30, 1e30]);
    const needle = () =>
      convexShape(
        random,
        () => 1,
        () => 10 ** random.between(-8, -2),
      );
    const [first, second] = random.pick([
      () => [ordinaryShape(random, size), ordinaryShape(random, size)],
      () => [{ type: 'box', halfExtents: [1000, random.pick([1, 1000])] }, ordinaryShape(random, 0.01)],
      () => [ordinaryShape(random, 1000), ordinaryShape(random, 0.001)],
      () => [needle(), random.pick([needle(), ordinaryShape(random)])],
    ])();
    return perhapsGraze(random, loose(random, first, second));
  },
  far(random) {
    const shift = random.point(10 ** random.between(3, 6.8), 2);
    return FAMILIES.grazing(random).map((collider) => ({ ...collider, position: add(collider.position, shift) }));
  },
};

/** The corners of an L with arms 4 long and 1 thick. */
export const ELL = [
  [0, 0],
  [4, 0],
  [4, 1],
  [1, 1],
  [1, 4],
  [0, 4],
];

/** A star-shaped polygon, wound either way, perhaps with a hole. */
export function starPolygon(random, size = 1) {
  const ring = (count, least, most) => {
    const points = list(count, (i) =>
      spin([size * random.between(least, most), 0], (2 * Math.PI * (i + 0.8 * random.next())) / count),
    );
    return random.next() < 0.5 ? points : points.reverse();
  };
  const holes = random.next() < 0.4 ? [ring(5, 0.1, 0.22)] : [];
  const points = ring(8 + random.integer(16), 0.35, 1);
  // One deep notch makes sure that it is not convex.
  points[0] = scale(points[0], (0.3 * size) / Math.hypot(...points[0]));
  points[1] = scale(points[1], size / Math.hypot(...points[1]));
  points[points.length - 1] = scale(points.at(-1), size / Math.hypot(...points.at(-1)));
  return { type: 'polygon', points, holes };
}

export const somewhere = (random, shape, spread = 1.5) => at(shape, random.point(spread, 2), anyAngle(random));
