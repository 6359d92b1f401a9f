// Rapier through its raw bindings: `Shape.contactShape` would rebuild both shapes and both poses on each call.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { converter, type Library, type Placed, type ShapeData } from '../workload.ts';

type RawShape = ReturnType<RAPIER.Shape['intoRaw']>;

await RAPIER.init();

function describe(data: ShapeData): RAPIER.Shape | null {
  switch (data.type) {
    case 'sphere':
      return new RAPIER.Ball(data.radius);
    case 'box':
      return new RAPIER.Cuboid(data.halfExtents[0], data.halfExtents[1], data.halfExtents[2]);
    case 'capsule':
      return new RAPIER.Capsule(data.halfHeight, data.radius);
    case 'cylinder':
      return new RAPIER.Cylinder(data.halfHeight, data.radius);
    case 'cone':
      return new RAPIER.Cone(data.halfHeight, data.radius);
    case 'convexHull':
      return new RAPIER.ConvexPolyhedron(new Float32Array(data.points.flat()), null);
    case 'ellipsoid':
      return null;
  }
}

const convert = converter((data) => describe(data)?.intoRaw() ?? null);

function toRaw({ shape, position: [px, py, pz], rotation: [x, y, z, w] }: Placed<RawShape>) {
  const position = RAPIER.VectorOps.intoRaw({ x: px, y: py, z: pz });
  return { shape, position, rotation: RAPIER.RotationOps.intoRaw({ x, y, z, w }) };
}

export const library: Library = (workload) => {
  const pairs = convert(workload.pairs)?.map(({ a, b }) => ({ a: toRaw(a), b: toRaw(b) }));
  if (!pairs) return null;
  if (workload.query === 'boolean') {
    return (answers) => {
      for (let i = 0; i < pairs.length; i++) {
        const { a, b } = pairs[i];
        answers[i] = a.shape.intersectsShape(a.position, a.rotation, b.shape, b.position, b.rotation) ? 1 : 0;
      }
    };
  }
  const reach = workload.query === 'distance' ? workload.reach : 0;
  const components = new Float32Array(13);
  return (answers) => {
    for (let i = 0; i < pairs.length; i++) {
      const { a, b } = pairs[i];
      const contact = a.shape.contactShape(a.position, a.rotation, b.shape, b.position, b.rotation, reach);
      contact?.getComponents(components);
      contact?.free();
      answers[i] = contact ? components[0] : reach;
    }
  };
};
