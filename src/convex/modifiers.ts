// Convex cores that are rounded, scaled or sheared.

import { readLength } from '../core/checks.ts';
import type { Vec3 } from '../core/types.ts';
import type { LinearMap } from '../math/linear-map.ts';
import { Vector } from '../math/vector.ts';
import { Core, composedSupport, Kind, type Outline } from './core.ts';
import { measureCore } from './extent.ts';
import { axialCore, boxCore, capsuleCore, ellipsoidCore } from './primitives.ts';
import { roundedSupport, support } from './support.ts';

export function roundedCore(inner: Core, radius: number): Core {
  const core = Object.assign(new Core(inner.kind), inner);
  core.radius += radius;
  measureCore(core, 'flat', inner.reach + radius);
  core.curvedSize = inner.curvedSize;
  return core;
}

/** Writes into `out` a core grown by a radius. Both then share their arrays and functions. */
export function growCore(core: Core, radius: number, out: Core): Core {
  out.kind = core.kind;
  out.extent.copy(core.extent);
  out.center.copy(core.center);
  out.radius = core.radius + radius;
  out.size = core.size + radius;
  out.curvedSize = core.curvedSize;
  out.reach = core.reach + radius;
  out.vertices = core.vertices;
  out.vertexCount = core.vertexCount;
  out.field = core.field;
  out.custom = core.custom;
  out.outline = core.outline;
  out.solveAxial = core.solveAxial;
  return out;
}

export function mappedCore(inner: Core, map: LinearMap): Core {
  readLength(inner.reach * map.greatestFactor, 'The extent of a scaled shape');
  const { factors } = map;
  if (inner.radius === 0 || map.isSimilarity) {
    const sharp = (factors && scaledPrimitive(inner, factors)) ?? mappedSupport(inner, map, false);
    return roundedCore(sharp, inner.radius * map.greatestFactor);
  }
  if (inner.kind === Kind.Point && factors) {
    return ellipsoidCore(factors.toTuple().map((factor) => inner.radius * Math.abs(factor)) as Vec3);
  }
  // An unevenly scaled ball is no ball, so the radius has to become part of the core.
  return mappedSupport(inner, map, true);
}

/** The scaled sharp core, where that is a primitive again and so keeps its fast paths. */
function scaledPrimitive({ kind, center, extent }: Core, factors: Vector): Core | null {
  const scaledEnd = (end: number): Vec3 => {
    const point = new Vector().addScaled(center, extent, end);
    return point.multiply(point, factors).toTuple();
  };
  if (kind === Kind.Segment) return capsuleCore(scaledEnd(-1), scaledEnd(1), 0);
  const [x, y, z] = new Vector().multiply(extent, factors).toTuple().map(Math.abs);
  if (kind === Kind.Point || kind === Kind.Ellipsoid) return ellipsoidCore([x, y, z]);
  if (kind === Kind.Box) return boxCore([x, y, z]);
  const upright = kind === Kind.Cylinder || (kind === Kind.Cone && factors.y > 0);
  return upright && x === z ? axialCore(kind, y, x) : null;
}

/** The support of M * shape along d is M * support(transpose(M) * d). */
function mappedSupport(inner: Core, map: LinearMap, withRadius: boolean): Core {
  const core = new Core(Kind.Custom);
  const along = new Vector();
  const innerSupport = withRadius ? roundedSupport : support;
  const custom = (direction: Vector, out: Vector): void => {
    innerSupport(inner, map.undoOnNormal(direction, along), out);
    map.apply(out, out);
  };
  core.custom = composedSupport(custom, inner);
  const { outline, pointAlong } = inner;
  if (outline && !withRadius) core.outline = (): Outline => mappedOutline(outline(), map);
  if (pointAlong) core.pointAlong = (direction: Vector): number => pointAlong(map.undoOnNormal(direction, along));
  map.apply(inner.center, core.center);
  return measureCore(core, withRadius || inner.curvedSize > 0 ? 'curved' : 'flat', inner.reach * map.greatestFactor);
}

function mappedOutline({ vertices, faces }: Outline, map: LinearMap): Outline {
  return { vertices: map.applyToPoints(vertices), faces: map.mirrors ? faces.map((face) => face.toReversed()) : faces };
}
