import { readShapeJSON, type ShapeCatalogue } from '../../core/shape-json.ts';
import { BaseShape, type Shape } from '../geometry/shape.ts';
import { type Compound, compound } from './compound.ts';
import { type ConvexHull, convexHull } from './convex-hull.ts';
import type { CustomConvex } from './custom-convex.ts';
import { type HalfSpace, halfSpace } from './half-space.ts';
import { type Minkowski, minkowskiDifference, minkowskiSum } from './minkowski.ts';
import { type Polygon, polygon } from './polygon/polygon.ts';
import { type Polyline, polyline } from './polyline.ts';
import { type Box, box, type Capsule, type Circle, capsule, circle, type Ellipse, ellipse } from './primitives.ts';
import { type Rounded, rounded } from './rounded.ts';
import { type Scaled, scaled } from './scaled.ts';

declare module '../geometry/shape.ts' {
  interface ShapeTypes {
    circle: Circle;
    box: Box;
    capsule: Capsule;
    ellipse: Ellipse;
    convexHull: ConvexHull;
    customConvex: CustomConvex;
    minkowski: Minkowski;
    rounded: Rounded;
    scaled: Scaled;
    halfSpace: HalfSpace;
    compound: Compound;
    polygon: Polygon;
    polyline: Polyline;
  }
}

const CATALOGUE: ShapeCatalogue<Shape> = {
  constructors: {
    circle,
    box,
    capsule,
    ellipse,
    convexHull,
    rounded,
    scaled,
    minkowskiSum,
    minkowskiDifference,
    halfSpace,
    compound,
    polygon,
    polyline,
  },
  isShape: (value: unknown): value is Shape => value instanceof BaseShape,
};

/** Makes a shape from the parsed JSON that `JSON.stringify(shape)` writes. */
export function shapeFromJSON(json: unknown): Shape {
  return readShapeJSON(json, CATALOGUE);
}
