import { IN_RANGE, isCoordinate, readLength, readObject, readVector } from '../base/checks.ts';
import { refuse } from '../base/errors.ts';
import type { Vec3, VectorLike } from '../base/types.ts';
import { Vector } from '../math/vector.ts';
import { axialCore } from './axial.ts';
import { boxCore } from './box.ts';
import { capsuleCore } from './capsule.ts';
import { readShape } from './collider.ts';
import { Core, Kind, type Outline } from './core.ts';
import { ellipsoidCore } from './ellipsoid.ts';
import { measureCore } from './extent.ts';
import { roundedCore } from './rounded.ts';
import { Shape, type ShapeJSON } from './shape.ts';
import { roundedSupport, support } from './support.ts';

type Scale = number | Readonly<Vec3>;

/** A convex shape stretched about its origin. */
export class Scaled extends Shape {
  readonly type = 'scaled';

  /** @internal */
  constructor(
    readonly shape: Shape,
    readonly scale: Scale,
  ) {
    super(scaledCore(shape.core as Core, factorsOf(scale)), null);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return scaledJSON(this.shape, this.scale);
  }
}

function scaledJSON(shape: Shape, scale: Scale): ShapeJSON {
  return { type: 'scaled', shape: shape.toJSON(), scale: typeof scale === 'number' ? scale : [...scale] };
}

export function factorsOf(scale: Scale): Vector {
  return typeof scale === 'number' ? new Vector(scale, scale, scale) : new Vector().copyList(scale);
}

export function scaledCore(inner: Core, factors: Vector): Core {
  const [x, y, z] = factors.toTuple().map(Math.abs);
  readLength(inner.reach * Math.max(x, y, z), 'The extent of a scaled shape');
  if (inner.radius === 0 || (x === y && y === z)) {
    return roundedCore(stretchedPrimitive(inner, factors) ?? stretched(inner, factors, false), inner.radius * x);
  }
  if (inner.kind === Kind.Point) return ellipsoidCore([inner.radius * x, inner.radius * y, inner.radius * z]);
  // An unevenly stretched ball is no ball, so the radius has to become part of the core.
  return stretched(inner, factors, true);
}

/** The stretched sharp core, where that is a primitive again and so keeps its fast paths. */
function stretchedPrimitive({ kind, center, extent }: Core, factors: Vector): Core | null {
  const stretchedEnd = (end: number): Vec3 => {
    const point = new Vector().addScaled(center, extent, end);
    return point.multiply(point, factors).toTuple();
  };
  if (kind === Kind.Segment) return capsuleCore(stretchedEnd(-1), stretchedEnd(1), 0);
  const [x, y, z] = new Vector().multiply(extent, factors).toTuple().map(Math.abs);
  if (kind === Kind.Point || kind === Kind.Ellipsoid) return ellipsoidCore([x, y, z]);
  if (kind === Kind.Box) return boxCore([x, y, z]);
  const upright = kind === Kind.Cylinder || (kind === Kind.Cone && factors.y > 0);
  return upright && x === z ? axialCore(kind, y, x) : null;
}

/** For a diagonal matrix S, the support of S * shape along d is S * support(S * d). */
function stretched(inner: Core, factors: Vector, withRadius: boolean): Core {
  const core = new Core(Kind.Custom);
  const along = new Vector();
  const toInner = (direction: Vector): Vector => {
    along.multiply(direction, factors).normalize();
    return along;
  };
  const innerSupport = withRadius ? roundedSupport : support;
  core.custom = (direction: Vector, out: Vector): void => {
    innerSupport(inner, toInner(direction), out);
    out.multiply(out, factors);
  };
  const { outline, pointAlong } = inner;
  if (outline && !withRadius) core.outline = (): Outline => stretchedOutline(outline(), factors);
  if (pointAlong) core.pointAlong = (direction: Vector): number => pointAlong(toInner(direction));
  core.center.multiply(inner.center, factors);
  const mostStretch = Math.max(...factors.toTuple().map(Math.abs));
  return measureCore(core, withRadius || inner.curvedSize > 0 ? 'curved' : 'flat', inner.reach * mostStretch);
}

function stretchedOutline({ vertices, faces }: Outline, factors: Vector): Outline {
  const scale = factors.toTuple();
  const mirrored = scale.filter((factor) => factor < 0).length % 2 === 1;
  return {
    vertices: vertices.map((coordinate, i) => coordinate * scale[i % 3]),
    faces: mirrored ? faces.map((face) => face.toReversed()) : faces,
  };
}

function readScale(value: unknown): Scale {
  const scale = typeof value === 'object' ? Object.freeze(readVector(value, 'scaled scale', 3) as Vec3) : value;
  if (![scale].flat().every((factor) => isCoordinate(factor) && factor !== 0)) {
    refuse('INVALID_SHAPE', 'scaled scale', `a number or [x, y, z], ${IN_RANGE} and never zero`, value);
  }
  return scale as Scale;
}

/** Makes a shape stretched about its origin, by one factor or one for each axis. A negative factor mirrors it. */
export function scaled(options: { shape: Shape; scale: number | VectorLike }): Shape {
  const given = readObject(options, "scaled's argument", '{ shape, scale: 2 }');
  const shape = readShape(given.shape, 'scaled shape');
  const scale = readScale(given.scale);
  return shape.engine?.scaled(shape, factorsOf(scale), () => scaledJSON(shape, scale)) ?? new Scaled(shape, scale);
}
