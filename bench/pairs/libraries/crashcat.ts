// crashcat through bare GJK for booleans and distances, and `collideShapeVsShape` for depth. No convex radius.
import * as crashcat from 'crashcat';
import { rotate } from '../geometry.ts';
import { converter, type Library, type Pair, type Pass, type Placed, type ShapeData } from '../workload.ts';

type Shape = crashcat.Shape;
type Matrix = crashcat.Support['transform'];
type Vector = [number, number, number];

/** crashcat simplifies a hull with more vertices than this, which would make it another shape. */
const MOST_HULL_POINTS = 256;

crashcat.registerAll();

function build(data: ShapeData): Shape | null {
  switch (data.type) {
    case 'sphere':
      return crashcat.sphere.create(data);
    case 'box':
      return crashcat.box.create({ halfExtents: data.halfExtents as Vector, convexRadius: 0 });
    case 'capsule':
      return crashcat.capsule.create({ halfHeightOfCylinder: data.halfHeight, radius: data.radius });
    case 'cylinder':
      return crashcat.cylinder.create({ ...data, convexRadius: 0 });
    case 'convexHull':
      if (data.points.length > MOST_HULL_POINTS) return null;
      // The default tolerance drops vertices within a millimetre of the hull of the others.
      return crashcat.convexHull.create({ positions: data.points.flat(), convexRadius: 0, hullTolerance: 0 });
    default:
      return null;
  }
}

const convert = converter(build);
const settings = crashcat.createDefaultCollideShapeSettings();
const collector = crashcat.createAnyCollideShapeCollector();
const closest = crashcat.createGjkClosestPoints();
const [supportA, supportB] = [crashcat.createSupport(), crashcat.createSupport()];
const unitScale: Vector = [1, 1, 1];
const guess: Vector = [0.5, 0, 0];

function withMatrix({ shape, position, rotation }: Placed<Shape>): { shape: Shape; matrix: Matrix } {
  const column = (...axis: number[]): number[] => [...rotate(rotation, axis), 0];
  const matrix = [...column(1, 0, 0), ...column(0, 1, 0), ...column(0, 0, 1), ...position, 1];
  return { shape, matrix: Array.from(new Float64Array(matrix)) as Matrix };
}

function aim(support: crashcat.Support, { shape, matrix }: { shape: Shape; matrix: Matrix }): void {
  crashcat.setShapeSupport(support, shape, crashcat.SupportFunctionMode.EXCLUDE_CONVEX_RADIUS, unitScale);
  support.hasTransform = true;
  support.transform = matrix;
}

function gjkPass(placed: Pair<Shape>[], isBoolean: boolean): Pass {
  const pairs = placed.map(({ a, b }) => ({ a: withMatrix(a), b: withMatrix(b) }));
  return (answers) => {
    for (let i = 0; i < pairs.length; i++) {
      const { a, b } = pairs[i];
      aim(supportA, a);
      aim(supportB, b);
      for (let axis = 0; axis < 3; axis++) guess[axis] = b.matrix[12 + axis] - a.matrix[12 + axis];
      const radii = supportA.convexRadius + supportB.convexRadius;
      const limit = isBoolean ? radii * radii : Number.MAX_VALUE;
      crashcat.gjkClosestPoints(closest, supportA, supportB, settings.collisionTolerance, guess, limit);
      answers[i] = isBoolean ? Number(closest.squaredDistance <= limit) : Math.sqrt(closest.squaredDistance) - radii;
    }
  };
}

function depthPass(pairs: Pair<Shape>[]): Pass {
  const whole = crashcat.EMPTY_SUB_SHAPE_ID;
  return (answers) => {
    for (let i = 0; i < pairs.length; i++) {
      const { shape: shapeA, position: p, rotation: q } = pairs[i].a;
      const { shape: shapeB, position: r, rotation: s } = pairs[i].b;
      collector.reset();
      // biome-ignore format: one line a shape
      crashcat.collideShapeVsShape(
        collector, settings,
        shapeA, whole, 0, p[0], p[1], p[2], q[0], q[1], q[2], q[3], 1, 1, 1,
        shapeB, whole, 0, r[0], r[1], r[2], s[0], s[1], s[2], s[3], 1, 1, 1,
      );
      answers[i] = collector.hit ? -collector.hit.penetration : 0;
    }
  };
}

export const library: Library = ({ query, pairs: given }) => {
  const pairs = convert(given);
  if (!pairs) return null;
  return query === 'depth' ? depthPass(pairs) : gjkPass(pairs, query === 'boolean');
};
