// Seeded pairs of convex shapes as JSON, weighted toward what breaks collision libraries.
import { add, compose, rotate, scale, turn } from '../support/vectors.ts';
import { gapAlong, sizeOf } from './oracle.ts';

const STEPS = [0.25, 0.5, 0.5, 0.75, 1, 1];
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const grid = (random) => (random.integer(9) - 4) / 4;
const logUniform = (random, low, high) => 10 ** random.between(low, high);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const cloud = (points) => ({ type: 'convexHull', points });

/** `measure` draws each length. */
function primitive(random, measure) {
  const type = random.pick(['sphere', 'box', 'box', 'capsule', 'cylinder', 'cone', 'ellipsoid', 'convexHull']);
  if (type === 'sphere') return { type, radius: measure() };
  if (type === 'box') return { type, halfExtents: times(3, measure) };
  if (type === 'ellipsoid') return { type, radii: times(3, measure) };
  if (type !== 'convexHull') return { type, halfHeight: measure(), radius: measure() };
  const radii = times(3, measure);
  const stretch = (point) => point.map((x, axis) => x * radii[axis]);
  const style = random.integer(4);
  if (style === 0) return cloud(times(8, (i) => stretch([1, 2, 4].map((bit) => (i & bit ? 1 : -1)))));
  if (style > 1) return cloud(times(4 + random.integer(style === 2 ? 8 : 40), () => stretch(random.direction())));
  const sides = random.pick([3, 4, 6, 16]);
  const ring = (i) => (2 * Math.PI * (i >> 1)) / sides;
  return cloud(times(2 * sides, (i) => stretch([Math.cos(ring(i)), i & 1 ? 1 : -1, Math.sin(ring(i))])));
}

const ordinary = (random, size = 1) => primitive(random, () => size * random.between(0.2, 1));
const regular = (random) => primitive(random, () => random.pick(STEPS));

function flat(random) {
  if (random.integer(6) === 0) return primitive(random, () => random.pick([0, 0, 0.5, 1]));
  const points = times(random.pick([1, 2, 2, 3, 4, 9]), () => [grid(random), grid(random), 0]);
  // Turning the points leaves them flat only to within rounding.
  const tilt = random.rotation();
  return cloud(random.integer(4) === 0 ? points.map((point) => rotate(tilt, point)) : points);
}

function derived(random) {
  const part = () => ({ shape: ordinary(random, 0.6), position: random.point(0.3), rotation: random.rotation() });
  const shape = random.pick([ordinary, regular])(random);
  const factor = () => random.pick([-1, 1]) * random.pick([0.5, 1, 1, 1.7]);
  return random.pick([
    () => ({ type: 'rounded', shape, radius: random.between(0, 0.3) }),
    () => ({ type: 'scaled', shape, scale: random.integer(2) ? factor() : times(3, factor) }),
    () => ({ type: random.pick(['minkowskiSum', 'minkowskiDifference']), a: part(), b: part() }),
    () => ({ type: 'capsule', from: random.point(), to: random.point(), radius: random.between(0, 0.5) }),
  ])();
}

const squareTurn = (random) => turn(random.pick(AXES), (Math.PI / 4) * random.pick([0, 0, 0, 1, 2, 2, 4]));

function anywhere(random, shapes, spread = 1.2) {
  const reach = spread * Math.max(...shapes.map(sizeOf));
  return shapes.map((shape, i) => ({ shape, position: random.point(i * reach), rotation: random.rotation() }));
}

function aligned(random, shapes) {
  const pair = shapes.map((shape, i) => ({
    shape,
    position: times(3, () => i * random.pick([0, 0, 1, 2]) * grid(random)),
    rotation: squareTurn(random),
  }));
  const [, b] = pair;
  if (random.integer(2)) b.rotation = compose(turn(random.direction(), logUniform(random, -13, -2)), b.rotation);
  if (random.integer(4) === 0) b.position = add(b.position, random.point(logUniform(random, -13, -2)));
  if (random.integer(2)) return pair;
  const whole = random.rotation();
  return pair.map(({ shape, position, rotation }) => ({
    shape,
    position: rotate(whole, position),
    rotation: compose(whole, rotation),
  }));
}

/** Slides B along the normal that `measure` finds, until the gap is tiny or none. */
function graze(random, [a, b], measure) {
  const { normal } = measure(a, b);
  const size = random.pick([Math.min, Math.max])(sizeOf(a.shape), sizeOf(b.shape));
  const wanted = random.pick([-1, -1, 0, 1, 1]) * size * logUniform(random, -13, -2);
  return [a, { ...b, position: add(b.position, scale(normal, wanted - gapAlong(a, b, normal))) }];
}

const perhapsGraze = (random, pair, measure) => (random.integer(2) ? graze(random, pair, measure) : pair);
const two = (random, make) => [make(random), make(random)];

export const FAMILIES = {
  random: (random) => anywhere(random, two(random, ordinary)),
  grazing: (random, measure) => graze(random, anywhere(random, two(random, ordinary)), measure),
  aligned(random, measure) {
    const shapes = two(random, regular);
    return perhapsGraze(random, aligned(random, random.integer(3) ? shapes : [shapes[0], shapes[0]]), measure);
  },
  flat(random, measure) {
    const shapes = [flat(random), random.pick([flat, flat, regular])(random)];
    return perhapsGraze(random, random.pick([aligned, aligned, anywhere])(random, shapes), measure);
  },
  scale(random, measure) {
    const size = logUniform(random, -6, 6);
    const needle = () => primitive(random, () => size * random.pick([1, 1, logUniform(random, -7, -2)]));
    const pebble = () => ordinary(random, size * logUniform(random, -6, -1));
    const whole = () => ordinary(random, size);
    const shapes = times(2, () => random.pick([needle, pebble, whole])());
    return perhapsGraze(random, anywhere(random, shapes, random.pick([0.01, 1])), measure);
  },
  far(random, measure) {
    const away = random.point(logUniform(random, 3, 7));
    const pair = random.pick([FAMILIES.grazing, FAMILIES.aligned])(random, measure);
    return pair.map((collider) => ({ ...collider, position: add(collider.position, away) }));
  },
  derived(random, measure) {
    const shapes = [derived(random), random.pick([derived, regular])(random)];
    return perhapsGraze(random, random.pick([aligned, anywhere])(random, shapes), measure);
  },
};
