import { buildHull } from '../../math/hull/hull.ts';
import { Vector } from '../../math/vector.ts';
import { areaVector, between, flatten, heightOver, type Plane, type Polygon, unflatten } from '../geometry/polygon.ts';
import { NUDGE, scatter } from '../geometry/sampling.ts';

/** A piece of more polygons is simplified: its points snap together on a grid of this many steps across. */
const FEW_POLYGONS = 150;
const GRID = 12;

/** Keeps a pair of point numbers within a small integer. */
const POINT_BITS = 15;

/** A piece's edges, simplified, on which the hulls that a cut would leave are quick to estimate. */
export class Wireframe {
  private readonly points: Vector[] = [];
  private readonly edges: number[];

  /** The polygons lie in a box that starts at `min` and has the diagonal `size`. */
  constructor(polygons: Polygon[], min: Vector, size: number) {
    const numbers = new Map<Vector | number, number>();
    const steps = (offset: number): number => ((GRID * offset) / size) | 0;
    const numberOf = (point: Vector): number => {
      const cell = steps(point.x - min.x) + (GRID + 1) * (steps(point.y - min.y) + (GRID + 1) * steps(point.z - min.z));
      const key = polygons.length > FEW_POLYGONS ? cell : point;
      const number = numbers.get(key) ?? this.points.push(point) - 1;
      numbers.set(key, number);
      return number;
    };
    const edges = new Set<number>();
    for (const polygon of polygons) {
      let from = numberOf(polygon[polygon.length - 1]);
      for (const point of polygon) {
        const to = numberOf(point);
        if (from !== to) edges.add((Math.min(from, to) << POINT_BITS) | Math.max(from, to));
        from = to;
      }
    }
    this.edges = [...edges];
  }

  /** The volume of the whole hull, with a `skin` of that thickness so that flat hulls count too. */
  bulk(skin: number): number {
    return bulkOf(this.points, skin);
  }

  /** The same for the hulls on both sides of a plane. Points up to `snap` from it go with their edges. */
  bulkWhenCut(plane: Plane, snap: number, skin: number): number {
    const { points } = this;
    const heights = points.map((point) => heightOver(plane, point));
    const isBelow = heights.map((height) => height < -snap);
    const isAbove = heights.map((height) => height > snap);
    const below = points.filter((_, i) => isBelow[i]);
    const above = points.filter((_, i) => isAbove[i]);
    for (const edge of this.edges) {
      const from = edge >> POINT_BITS;
      const to = edge - (from << POINT_BITS);
      if (isBelow[from] === isBelow[to] && isAbove[from] === isAbove[to]) continue;
      const share = Math.min(Math.max(heights[from] / (heights[from] - heights[to]), 0), 1);
      const crossing = between(points[from], points[to], share);
      if (isBelow[from] || isBelow[to]) below.push(crossing);
      if (isAbove[from] || isAbove[to]) above.push(crossing);
    }
    return bulkOf(below, skin) + bulkOf(above, skin);
  }
}

function bulkOf(points: Vector[], skin: number): number {
  if (points.length === 0) return 0;
  const flat = flatten(points);
  // A cut leaves many points in one plane. Shaken out of it, they spare the hull its exact arithmetic.
  for (let i = 0; i < flat.length; i++) flat[i] += NUDGE * scatter(i * i);
  const { vertices, faces, volume } = buildHull(flat);
  const corners = unflatten(vertices);
  const normal = new Vector();
  const areaOf = (face: number[]): number => {
    const polygon = face.map((i) => corners[i]);
    return areaVector(polygon, normal).length();
  };
  return volume + skin * faces.reduce((area, face) => area + areaOf(face), 0);
}
