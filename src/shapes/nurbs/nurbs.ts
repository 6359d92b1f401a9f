import { isList, readLength, readPoints } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { PointList } from '../../core/types.ts';
import type { ShapeJSON } from '../../geometry/shape.ts';
import { type SubShapeTree, treeOfOne } from '../../geometry/sub-shapes.ts';
import { findTopology } from '../../math/mesh/topology.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { NurbsGeometry } from './geometry.ts';
import { Knots } from './knots.ts';
import { readFields, readKnots, readTolerance, readWeights } from './read.ts';
import { Spline } from './spline.ts';
import { tessellate } from './tessellate.ts';

/** Of the size: enough to tell whether a surface is closed, and which way it faces. */
const COARSE = 1 / 128;

/** The argument of `nurbsSurface`. */
export interface NurbsSurfaceOptions {
  /** Rows of points, `controlPoints[u][v]`. A row may be flat. */
  controlPoints: ArrayLike<PointList>;
  /** From row to row. By default what the knots imply, or else 3, or as much as the points allow. */
  degreeU?: number;
  /** Along a row. */
  degreeV?: number;
  /** As many as rows, plus `degreeU`, plus 1. By default clamped and uniform. */
  knotsU?: ArrayLike<number>;
  knotsV?: ArrayLike<number>;
  /** One for each control point, in rows or flat. All 1 by default. */
  weights?: PointList;
  /** Gives a closed surface an inside, whichever way it faces. False by default. */
  solid?: boolean;
  /** How near to the true surface queries come when they are given no tolerance. By default 1e-6 of its size. */
  tolerance?: number;
}

/** The argument of `nurbsCurve`. */
export interface NurbsCurveOptions {
  controlPoints: PointList;
  /** By default what the knots imply, or else 3, or as much as the points allow. */
  degree?: number;
  /** As many as control points, plus `degree`, plus 1. By default clamped and uniform. */
  knots?: ArrayLike<number>;
  /** One for each control point. All 1 by default. */
  weights?: ArrayLike<number>;
  /** Makes it a solid tube with round ends. 0 by default. */
  radius?: number;
  /** How near to the true curve queries come when they are given no tolerance. By default 1e-6 of its size. */
  tolerance?: number;
}

/** A NURBS surface or curve. Its `toJSON` spells out the degrees and knots. */
export class Nurbs extends ConcaveShape {
  /** @internal */
  constructor(
    readonly type: 'nurbsSurface' | 'nurbsCurve',
    tree: SubShapeTree,
    private readonly json: () => object,
  ) {
    super(tree);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    const fields = Object.entries(this.json()).filter(([, value]) => value !== undefined);
    return { type: this.type, ...Object.fromEntries(fields) };
  }
}

function inRows<T>(list: ArrayLike<T>, width: number): T[][] {
  return Array.from({ length: list.length / width }, (_, i) =>
    Array.prototype.slice.call(list, i * width, (i + 1) * width),
  );
}

function readRows(rows: unknown): { points: Float64Array; width: number } {
  const name = 'nurbsSurface controlPoints';
  const wanted =
    'two or more equal rows of two or more points, such as [[[0, 0, 0], [0, 0, 1]], [[1, 0, 0], [1, 1, 1]]]';
  if (!isList(rows) || !isList(rows[1])) refuse('INVALID_SHAPE', name, wanted, rows);
  const read = Array.from(rows, (row, i) => readPoints(row, `${name}[${i}]`, 3));
  const [{ length }] = read;
  if (length < 6 || read.some((row) => row.length !== length)) refuse('INVALID_SHAPE', name, wanted, rows);
  return { points: Float64Array.from(read.flatMap((row) => [...row])), width: length / 3 };
}

/** The sign of the volume that a surface encloses. */
function findOrientation(spline: Spline): number {
  const { vertices, indices } = tessellate(spline, COARSE * spline.size);
  const { rim, volume } = findTopology(vertices, indices, spline.size);
  if (rim.length === 0 && volume !== 0) return Math.sign(volume);
  refuse(
    'INVALID_SHAPE',
    'nurbsSurface solid',
    'false unless the edges meet, or shrink to points, around a volume',
    true,
  );
}

/** Makes an untrimmed NURBS surface. Without weights it is a B-spline, and with one span a Bézier patch. */
export function nurbsSurface(options: NurbsSurfaceOptions): Nurbs {
  const type = 'nurbsSurface';
  const example = '{ controlPoints, degreeU, degreeV, knotsU, knotsV, weights }';
  const given = readFields(options, type, example);
  const { solid } = given;
  if (solid !== undefined && typeof solid !== 'boolean')
    refuse('INVALID_SHAPE', `${type} solid`, 'true or false', solid);
  const { points, width } = readRows(given.controlPoints);
  const u = readKnots(given.degreeU, given.knotsU, points.length / 3 / width, type, 'U');
  const v = readKnots(given.degreeV, given.knotsV, width, type, 'V');
  const weights = readWeights(given.weights, points.length / 3, width, type);
  const weighted = given.weights !== undefined;
  const tolerance = readTolerance(given.tolerance, type);
  const spline = new Spline([u, v], points, weights);
  return new Nurbs(type, treeOfOne(new NurbsGeometry(spline, solid ? findOrientation(spline) : 0, tolerance)), () => ({
    controlPoints: inRows(inRows(points, 3), width),
    degreeU: u.degree,
    degreeV: v.degree,
    knotsU: [...u.values],
    knotsV: [...v.values],
    weights: weighted ? inRows(weights, width) : undefined,
    solid,
    tolerance,
  }));
}

/** Makes a NURBS curve, or with a `radius` the tube around it. */
export function nurbsCurve(options: NurbsCurveOptions): Nurbs {
  const type = 'nurbsCurve';
  const given = readFields(options, type, '{ controlPoints, degree, knots, weights, radius }');
  const points = readPoints(given.controlPoints, `${type} controlPoints`, 3);
  if (points.length < 6) refuse('INVALID_SHAPE', `${type} controlPoints`, 'two or more points', given.controlPoints);
  const knots = readKnots(given.degree, given.knots, points.length / 3, type, '');
  const weights = readWeights(given.weights, knots.count, 1, type);
  const weighted = given.weights !== undefined;
  const radius = readLength(given.radius ?? 0, `${type} radius`);
  const tolerance = readTolerance(given.tolerance, type);
  const spline = new Spline([knots, new Knots(0, Float64Array.of(0, 1))], points, weights);
  const geometry = new NurbsGeometry(spline, 0, tolerance);
  return new Nurbs(type, treeOfOne(geometry).rounded(radius), () => ({
    controlPoints: inRows(points, 3),
    degree: knots.degree,
    knots: [...knots.values],
    weights: weighted ? [...weights] : undefined,
    radius,
    tolerance,
  }));
}
