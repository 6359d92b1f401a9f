import { readShapeJSON, type ShapeCatalogue } from '../../base/shape-json.ts';
import { compound, halfSpace, polygon, polyline } from '../concave/constructors.ts';
import { convexHull } from '../shapes/convex-hull.ts';
import { minkowskiDifference, minkowskiSum } from '../shapes/minkowski.ts';
import { rounded, scaled } from '../shapes/modifiers.ts';
import { box, capsule, circle, ellipse } from '../shapes/primitives.ts';
import { Shape } from '../shapes/shape.ts';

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
  isShape: (value: unknown): value is Shape => value instanceof Shape,
};

/** Makes a shape from the parsed JSON that `JSON.stringify(shape)` writes. */
export function shapeFromJSON(json: unknown): Shape {
  return readShapeJSON(json, CATALOGUE);
}
