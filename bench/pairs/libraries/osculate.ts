// Osculate through its public API, cold: no cache is passed.
import * as osculate from '../../../dist/index.js';
import { converter, type Library, type Pair, type Pass, type Placed, type Query, type ShapeData } from '../workload.ts';

const { distance, intersects, penetration } = osculate;

function build(data: ShapeData): osculate.Shape {
  switch (data.type) {
    case 'sphere':
      return osculate.sphere(data);
    case 'box':
      return osculate.box(data);
    case 'capsule':
      return osculate.capsule(data);
    case 'cylinder':
      return osculate.cylinder(data);
    case 'cone':
      return osculate.cone(data);
    case 'ellipsoid':
      return osculate.ellipsoid(data);
    case 'convexHull':
      return osculate.convexHull(data);
  }
}

const convert = converter(build);

/** Poses as a program writes them. The scenes' own arrays were deserialised, which boxes every number. */
function toCollider({ shape, position: p, rotation: q }: Placed<osculate.Shape>): Placed<osculate.Shape> {
  return { shape, position: [p[0], p[1], p[2]], rotation: [q[0], q[1], q[2], q[3]] };
}

export const toColliders = (pairs: Pair[]): Pair<osculate.Shape>[] =>
  (convert(pairs) ?? []).map(({ a, b }) => ({ a: toCollider(a), b: toCollider(b) }));

function createPass(query: Query, pairs: Pair<osculate.Shape>[], withOut: boolean): Pass {
  if (query === 'boolean') {
    return (answers) => {
      for (let i = 0; i < pairs.length; i++) answers[i] = intersects(pairs[i].a, pairs[i].b) ? 1 : 0;
    };
  }
  if (query === 'distance') {
    const options = withOut ? { out: osculate.createSeparation() } : undefined;
    return (answers) => {
      for (let i = 0; i < pairs.length; i++) answers[i] = distance(pairs[i].a, pairs[i].b, options).distance;
    };
  }
  const options = withOut ? { out: osculate.createPenetration() } : undefined;
  return (answers) => {
    for (let i = 0; i < pairs.length; i++) {
      const overlap = penetration(pairs[i].a, pairs[i].b, options);
      answers[i] = overlap === null ? 0 : -overlap.depth;
    }
  };
}

export const library: Library = ({ query, pairs }) => createPass(query, toColliders(pairs), true);

export const withoutOut: Library = ({ query, pairs }) => createPass(query, toColliders(pairs), false);
