import type { Bvh } from '../bvh/obb-tree.ts';
import { pointBvh } from '../bvh/splitters.ts';
import type { Core } from '../convex/core.ts';
import { mappedCore, roundedCore } from '../convex/modifiers.ts';
import { sphereCore } from '../convex/primitives.ts';
import { readLength, readObject, readPoints } from '../core/checks.ts';
import type { PointList } from '../core/types.ts';
import type { ShapeJSON } from '../geometry/shape.ts';
import { SubShape, type SubShapeTree } from '../geometry/sub-shapes.ts';
import type { LinearMap } from '../math/linear-map.ts';
import { IDENTITY } from '../math/transform.ts';
import { ConcaveShape } from '../query/engine.ts';
import { checkPointCount } from './limits.ts';

const MOST_POINTS = 2 ** 25;

/** The argument of `pointCloud`. */
export interface PointCloudOptions {
  points: PointList;
  /** Of the ball round each point. 0 by default. */
  radius?: number;
}

/** One convex core at each of many points. It stores only the points. */
class PointTree implements SubShapeTree {
  readonly count: number;
  readonly bvh: Bvh;
  readonly halfSpaces = [];
  private readonly instance: SubShape;

  /** The core is centred on its own origin. */
  constructor(
    private readonly points: Float64Array,
    private readonly core: Core,
  ) {
    this.count = points.length / 3;
    this.bvh = pointBvh(points, core.reach);
    this.instance = SubShape.convex(core);
  }

  at(index: number, spare: SubShape): SubShape {
    spare.geometry = this.instance.geometry;
    spare.radius = this.core.radius;
    spare.core = this.core;
    spare.part = index;
    spare.transform.origin.load(this.points, 3 * index);
    return spare;
  }

  list(): SubShape[] {
    return Array.from({ length: this.count }, (_, i) => this.at(i, this.instance.placed(IDENTITY)));
  }

  rounded(radius: number): SubShapeTree {
    return new PointTree(this.points, roundedCore(this.core, radius));
  }

  mapped(map: LinearMap): SubShapeTree {
    const points = readPoints(map.applyToPoints(this.points), 'The points of a scaled shape', 3);
    return new PointTree(points, mappedCore(this.core, map));
  }
}

/** A ball round each of many points. */
export class PointCloud extends ConcaveShape {
  readonly type = 'pointCloud';

  /** @internal */
  constructor(
    /** Flat. The queries read this very array, so do not write to it. */
    readonly points: Float64Array,
    readonly radius: number,
  ) {
    super(new PointTree(points, sphereCore(radius)));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { ...this.toRecord(), points: Array.from(this.points) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, points: this.points, radius: this.radius };
  }
}

/** Makes a ball round each point, as a depth camera or a laser scanner gives them. Results name the point as `part`. */
export function pointCloud(options: PointCloudOptions): PointCloud {
  const { points, radius = 0 } = readObject(options, "pointCloud's argument", '{ points: [[0, 0, 0]], radius: 0.01 }');
  checkPointCount(points, 'pointCloud points', MOST_POINTS);
  return new PointCloud(readPoints(points, 'pointCloud points', 3), readLength(radius, 'pointCloud radius'));
}
