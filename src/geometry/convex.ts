import { setAlignedObb } from '../bvh/obb.ts';
import { fitters, MOST_FITTED } from '../bvh/obb-fit.ts';
import { type Bvh, singleBox } from '../bvh/obb-tree.ts';
import { Core, Kind } from '../convex/core.ts';
import { coreBounds } from '../convex/extent.ts';
import { growCore, mappedCore } from '../convex/modifiers.ts';
import { QueryResult } from '../convex/result.ts';
import { Scratch } from '../core/context.ts';
import type { LinearMap } from '../math/linear-map.ts';
import { IDENTITY } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { Composite } from './composite.ts';
import { type Geometry, GeometryKind } from './geometry.ts';

const results = /* @__PURE__ */ new Scratch(() => new QueryResult());

/** The sharp core of a convex shape, as a composite of one leaf. */
export class ConvexGeometry extends Composite {
  readonly bvh: Bvh;
  readonly samplePoints = new Float64Array(3);
  readonly core: Core;

  constructor(whole: Core) {
    super(GeometryKind.Convex, whole.kind > Kind.Segment, whole.size, whole.reach);
    const core = growCore(whole, -whole.radius, new Core(whole.kind));
    this.core = core;
    this.convexHull = (): Core => core;
    this.bvh = singleBox((box) => fitCore(core, box));
    core.center.store(this.samplePoints);
  }

  leaf(): Core {
    return this.core;
  }

  contains(point: Vector): boolean {
    return this.closestPoint(point, 0, results.get());
  }

  override mapped(map: LinearMap): Geometry {
    return new ConvexGeometry(mappedCore(this.core, map));
  }
}

function fitCore(core: Core, box: Float64Array): void {
  const [min, max, fitter] = [new Vector(), new Vector(), fitters.get()];
  if (core.kind === Kind.Segment) {
    fitter.add(min.subtract(core.center, core.extent));
    fitter.add(max.add(core.center, core.extent));
    fitter.fit(box);
  } else if (core.vertexCount > 0 && core.vertexCount <= MOST_FITTED) {
    for (let i = 0; i < core.vertexCount; i++) fitter.add(min.load(core.vertices, 3 * i));
    fitter.fit(box);
  } else {
    coreBounds(core, IDENTITY, min, max);
    setAlignedObb([...min.toTuple(), ...max.toTuple()], 0, box);
  }
}
