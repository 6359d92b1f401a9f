// Shapes, motions and a sampling oracle for casts. The oracle knows only `distance`.
import * as o from 'osculate';
import { add, compose, inverse, length, scale, subtract, turn } from '../support/vectors.ts';

export const convexMakers = {
  sphere: (r) => o.sphere({ radius: r.between(0.05, 1) }),
  box: (r) => o.box({ halfExtents: r.point().map((x) => 0.1 + Math.abs(x)) }),
  capsule: (r) => o.capsule({ halfHeight: r.between(0.1, 1), radius: r.between(0.05, 0.5) }),
  cylinder: (r) => o.cylinder({ halfHeight: r.between(0.1, 1), radius: r.between(0.1, 1) }),
  cone: (r) => o.cone({ halfHeight: r.between(0.1, 1), radius: r.between(0.1, 1) }),
  ellipsoid: (r) => o.ellipsoid({ radii: r.point().map((x) => 0.1 + Math.abs(x)) }),
  hull: (r) => o.convexHull({ points: Array.from({ length: 3 + r.integer(20) }, () => r.point()) }),
  rod: (r) => o.box({ halfExtents: [r.between(1, 4), 0.002, 0.002] }),
  wire: (r) => o.capsule({ halfHeight: r.between(1, 4), radius: 0.001 }),
  plate: (r) => o.box({ halfExtents: [r.between(1, 3), 0.001, r.between(1, 3)] }),
  disc: (r) => o.cylinder({ halfHeight: 0.001, radius: r.between(1, 2) }),
  rounded: (r) => o.rounded({ shape: convexMakers.hull(r), radius: 0.1 }),
  scaled: (r) => o.scaled({ shape: convexMakers.cylinder(r), scale: [1, -0.7, 0.5] }),
  sum: (r) =>
    o.minkowskiSum({ a: { shape: convexMakers.box(r) }, b: { shape: convexMakers.cone(r), rotation: r.rotation() } }),
};

export const randomConvex = (r) => r.pick(Object.values(convexMakers))(r);

/** A square of `cells` by `cells` quads, each cut in two, facing up. */
export function gridMesh(cells, side, height = () => 0) {
  const vertices = [];
  const indices = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z] = [column, row].map((i) => side * (i / cells - 0.5));
      const at = vertices.push([x, height(x, z), z]) - 1;
      if (row < cells && column < cells)
        indices.push(at, at + cells + 1, at + 1, at + 1, at + cells + 1, at + cells + 2);
    }
  }
  return o.mesh({ vertices, indices });
}

export function boxMesh(half) {
  const corners = Array.from({ length: 8 }, (_, i) => half.map((x, axis) => (i & (1 << axis) ? x : -x)));
  const { vertices, faces } = o.convexHull({ points: corners });
  return o.mesh({ vertices, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) });
}

export const concaveMakers = {
  sheet: (r) => gridMesh(5, 3, () => r.between(-0.3, 0.3)),
  solid: (r) => boxMesh(r.point().map((x) => 0.2 + Math.abs(x))),
  terrain: (r) =>
    o.heightfield({ rows: 5, columns: 5, heights: Array.from({ length: 25 }, () => r.between(-1, 0)), size: [4, 4] }),
  compound: (r) =>
    o.compound({
      children: [randomConvex(r), randomConvex(r), concaveMakers.solid(r)].map((shape) => ({
        shape,
        position: r.point(1.5),
        rotation: r.rotation(),
      })),
    }),
  roundedSheet: (r) => o.rounded({ shape: concaveMakers.sheet(r), radius: 0.1 }),
};

export const randomConcave = (r) => r.pick(Object.values(concaveMakers))(r);

export function randomMotion(r, shape, turns) {
  const [position, rotation] = [r.point(3), r.rotation()];
  const to = { position: r.next() < 0.25 ? position : add(scale(position, -r.next()), r.point(1)) };
  if (turns) to.rotation = compose(turn(r.direction(), r.between(0, Math.PI)), rotation);
  return { shape, position, rotation, to };
}

export function poseAt({ shape, position = [0, 0, 0], rotation = [0, 0, 0, 1], to = {} }, time) {
  const whole = compose(to.rotation ?? rotation, inverse(rotation));
  const axis = scale(whole.slice(0, 3), whole[3] < 0 ? -1 : 1);
  const angle = 2 * Math.atan2(length(axis), Math.abs(whole[3]));
  return {
    shape,
    position: add(position, scale(subtract(to.position ?? position, position), time)),
    rotation: angle > 0 ? compose(turn(axis, angle * time), rotation) : rotation,
  };
}

const SLACK = 1e-5;

/** What is wrong with an answer, or null. Samples evenly, and then narrows in on every dip of the distance. */
export function castFault(a, b, impact, samples, margin = 0) {
  const gap = (time, maxDistance = 1) =>
    o.distance(poseAt(a, time), poseAt(b, time), { maxDistance }).distance - margin;
  const end = impact?.time ?? 1;
  if (end === 0) return gap(0) > SLACK ? `no contact at the start: ${gap(0)}` : null;
  const gaps = Array.from({ length: samples + 1 }, (_, i) => gap((end * i) / samples));
  for (const [i, value] of gaps.entries()) {
    let least = value;
    if (value < 0.2 && value < gaps[i - 1] && value <= gaps[i + 1]) {
      let [low, high] = [(end * (i - 1)) / samples, (end * (i + 1)) / samples];
      for (let step = 0; step < 16; step++) {
        const [left, right] = [low + 0.45 * (high - low), low + 0.55 * (high - low)];
        const [atLeft, atRight] = [gap(left), gap(right)];
        least = Math.min(least, atLeft, atRight);
        [low, high] = atLeft < atRight ? [low, right] : [left, high];
      }
    }
    // Only at the impact itself may rounding show an overlap.
    if (impact && i === samples ? least < -SLACK : least < -1e-9) return `overlap of ${-least} at sample ${i}`;
  }
  if (!impact?.converged) return null;
  if (gaps[samples] > SLACK) return `apart by ${gaps[samples]} at the impact`;
  const stray = [
    [a, impact.pointA],
    [b, impact.pointB],
  ].map(([side, point]) => o.closestPoint(poseAt(side, end), point).distance);
  return stray.some((x) => Math.abs(x) > 10 * SLACK) ? `the points are off their shapes by ${stray}` : null;
}
