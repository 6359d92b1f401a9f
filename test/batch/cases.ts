// Shapes, poses and the single queries' answers, laid out as a batch gives them.
import * as osculate from 'osculate';
import { seeded } from '../support/random.ts';

const { box, capsule, cone, convexHull, cylinder, ellipsoid, rounded, scaled, sphere } = osculate;

/** Every built-in convex shape, each about `size` across. */
export function convexShapes(size = 1) {
  const random = seeded(1);
  const cloud = (count, shift = 0) =>
    convexHull({
      points: Array.from({ length: count }, () => random.direction().map((x) => (0.6 * x + shift) * size)),
    });
  const rim = (i) => [0.5 * Math.cos(i / 48), i % 2 ? 0.3 : -0.3, 0.5 * Math.sin(i / 48)].map((x) => x * size);
  const axial = { halfHeight: 0.5 * size, radius: 0.3 * size };
  const primitives = [
    box({ halfExtents: [0.5 * size, 0.3 * size, 0.7 * size] }),
    cloud(8),
    cloud(200, 0.2),
    convexHull({ points: Array.from({ length: 300 }, (_, i) => rim(i)) }),
    sphere({ radius: 0.4 * size }),
    capsule(axial),
    capsule({ from: [0.1 * size, 0, 0], to: [0.4 * size, 0.5 * size, -0.2 * size], radius: 0.2 * size }),
    cylinder(axial),
    cone(axial),
    ellipsoid({ radii: [0.3 * size, 0.8 * size, 0.5 * size] }),
    cloud(3),
  ];
  const child = (i) => ({ shape: primitives[i], position: random.point(0.2 * size), rotation: random.rotation() });
  const difference = osculate.minkowskiDifference({ a: child(8), b: child(5) });
  return [
    ...primitives,
    rounded({ shape: primitives[2], radius: 0.1 * size }),
    scaled({ shape: primitives[2], scale: [1, -0.5, 1.5] }),
    scaled({ shape: primitives[5], scale: [2, 1, 0.5] }),
    scaled({ shape: primitives[8], scale: -1.2 }),
    osculate.minkowskiSum({ a: child(1), b: child(7) }),
    rounded({ shape: scaled({ shape: difference, scale: [0.5, 0.7, -0.6] }), radius: 0.05 * size }),
  ];
}

/** How many of `convexShapes`, from the first, are boxes and hulls. */
export const POLYTOPES = 4;

export function randomPoses(count, { seed = 2, reach = 1, shift = 0, upright = false } = {}) {
  const random = seeded(seed);
  const pose = () => [...random.point(reach).map((x) => x + shift), ...(upright ? [0, 0, 0, 1] : random.rotation())];
  return new Float64Array(Array.from({ length: count }, pose).flat());
}

export function randomIndices(count, limit) {
  const random = seeded(3);
  return Uint32Array.from({ length: count }, () => random.integer(limit));
}

export function randomPairs(count, shapeCount, options?) {
  return { pairs: randomIndices(2 * count, shapeCount), poses: randomPoses(2 * count, options) };
}

export function randomSupports(count, shapeCount) {
  const random = seeded(4);
  const directions = new Float64Array(Array.from({ length: count }, () => random.point(3)).flat());
  return { shapes: randomIndices(count, shapeCount), poses: randomPoses(count), directions };
}

export const vectorAt = (list, i) => Array.from(list.slice(3 * i, 3 * i + 3));

export function colliderAt(shape, poses, i) {
  return { shape, position: poses.slice(7 * i, 7 * i + 3), rotation: poses.slice(7 * i + 3, 7 * i + 7) };
}

export function colliderPairs(shapes, { pairs, poses }) {
  const side = (i) => colliderAt(shapes[pairs[i]], poses, i);
  return Array.from({ length: pairs.length / 2 }, (_, i) => [side(2 * i), side(2 * i + 1)]);
}

const APART = { depth: -1, error: 0, normal: [0, 0, 0], pointA: [0, 0, 0], pointB: [0, 0, 0] };
const WITNESS = ['error', 'normal', 'pointA', 'pointB'];

function columns(answers, names, Type = Float64Array) {
  return Object.fromEntries(names.map((name) => [name, Type.from(answers.flatMap((answer) => answer[name]))]));
}

/** What each call of a batch must return, from one single query after another. */
export const singly = {
  intersects(shapes, { method, margin, ...request }) {
    const hit = ([a, b]) => osculate.intersects(a, b, { method, margin });
    return { hits: Uint8Array.from(colliderPairs(shapes, request), hit) };
  },
  distance(shapes, { maxDistance, ...request }) {
    const answers = colliderPairs(shapes, request).map(([a, b]) => osculate.distance(a, b, { maxDistance }));
    return columns(answers, ['distance', ...WITNESS]);
  },
  penetration(shapes, { method, ...request }) {
    const answers = colliderPairs(shapes, request).map(([a, b]) => osculate.penetration(a, b, { method }) ?? APART);
    return columns(answers, ['depth', ...WITNESS]);
  },
  support(shapes, { shapes: indices, poses, directions }) {
    const isHull = (shape) => shape.type === 'convexHull' || (shape.shape && isHull(shape.shape));
    const answers = Array.from(indices, (index, i) => {
      const query = [colliderAt(shapes[index], poses, i), vectorAt(directions, i)];
      return {
        points: osculate.support(...query),
        vertices: isHull(shapes[index]) ? osculate.supportVertex(...query) : -1,
      };
    });
    return { ...columns(answers, ['points']), ...columns(answers, ['vertices'], Int32Array) };
  },
  collide(shapes, { bodies, poses, exclude = [], method }) {
    const answers = [];
    for (let environment = 0; environment < poses.length / 7 / bodies.length; environment++) {
      const placed = Array.from(bodies, (index, i) =>
        colliderAt(shapes[index], poses, environment * bodies.length + i),
      );
      for (let a = 0; a < bodies.length; a++) {
        for (let b = a + 1; b < bodies.length; b++) {
          if (exclude.some((pair) => pair.includes(a) && pair.includes(b))) continue;
          const answer = osculate.penetration(placed[a], placed[b], { method });
          if (answer) answers.push({ environment, a, b, ...answer });
        }
      }
    }
    return { ...columns(answers, ['environment', 'a', 'b'], Uint32Array), ...columns(answers, ['depth', ...WITNESS]) };
  },
};

/** The first entry in which two results differ, even by the sign of a zero; null if there is none. */
export function firstDifference(result, expected) {
  for (const [name, column] of Object.entries(expected)) {
    const found = result[name];
    if (found.constructor !== column.constructor || found.length !== column.length)
      return `the type or length of ${name}`;
    const i = column.findIndex((value, k) => !Object.is(value, found[k]));
    if (i >= 0) return `${name}[${i}] is ${found[i]}, not ${column[i]}`;
  }
  return null;
}
