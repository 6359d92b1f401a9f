// The support function: the one thing that the solvers know about a shape.
import type { SupportField } from '../hull/support-field.ts';
import type { Vector } from '../math/vector.ts';
import { type Core, Kind, type SupportFunction } from './core.ts';

/** A unit direction with a smaller squared part than this has none: the square has begun to underflow. */
const NO_PART = 1e-280;

/** Writes the point of the sharp core, without its radius, that is farthest along a unit direction. */
export function support(core: Core, direction: Vector, out: Vector): void {
  switch (core.kind) {
    case Kind.Box:
      boxSupport(core.extent, direction, out);
      break;
    case Kind.Field:
      out.load(core.vertices, 3 * (core.field as SupportField).farthest(direction));
      break;
    case Kind.Points:
      out.load(core.vertices, 3 * scanVertices(core, direction));
      break;
    case Kind.Segment:
      segmentSupport(core, direction, out);
      break;
    case Kind.Point:
      out.copy(core.center);
      break;
    case Kind.Cylinder:
      cylinderSupport(core.extent, direction, out);
      break;
    case Kind.Cone:
      coneSupport(core.extent, direction, out);
      break;
    case Kind.Ellipsoid:
      ellipsoidSupport(core.extent, direction, out);
      break;
    default:
      (core.custom as SupportFunction)(direction, out);
  }
}

/** The same for the whole shape, radius included. `out` may not be `direction`. */
export function roundedSupport(core: Core, direction: Vector, out: Vector): void {
  // Read first: a user's support function may start a query that reuses `direction`.
  const { x, y, z } = direction;
  support(core, direction, out);
  out.x += core.radius * x;
  out.y += core.radius * y;
  out.z += core.radius * z;
}

/** The index of the vertex that is farthest along a direction. */
export function scanVertices({ vertices, vertexCount }: Core, { x, y, z }: Vector): number {
  let farthest = 0;
  let most = vertices[0] * x + vertices[1] * y + vertices[2] * z;
  for (let i = 1; i < vertexCount; i++) {
    const height = vertices[3 * i] * x + vertices[3 * i + 1] * y + vertices[3 * i + 2] * z;
    if (height > most) {
      most = height;
      farthest = i;
    }
  }
  return farthest;
}

/** 1 or -1, by arithmetic: as a branch it would be mispredicted half the time. */
function side(negative: boolean): number {
  return 1 - 2 * +negative;
}

function boxSupport(half: Vector, direction: Vector, out: Vector): void {
  out.x = half.x * side(direction.x < 0);
  out.y = half.y * side(direction.y < 0);
  out.z = half.z * side(direction.z < 0);
}

function segmentSupport({ center, extent: half }: Core, direction: Vector, out: Vector): void {
  const end = side(half.x * direction.x + half.y * direction.y + half.z * direction.z < 0);
  out.x = center.x + end * half.x;
  out.y = center.y + end * half.y;
  out.z = center.z + end * half.z;
}

function cylinderSupport(extent: Vector, { x, y, z }: Vector, out: Vector): void {
  const radialSquared = x * x + z * z;
  const toRim = radialSquared > NO_PART ? extent.x / Math.sqrt(radialSquared) : 0;
  out.x = x * toRim;
  out.y = extent.y * side(y < 0);
  out.z = z * toRim;
}

function coneSupport(extent: Vector, { x, y, z }: Vector, out: Vector): void {
  const radialSquared = x * x + z * z;
  const radial = Math.sqrt(radialSquared);
  const atApex = 2 * extent.y * y > extent.x * radial;
  const toRim = !atApex && radialSquared > NO_PART ? extent.x / radial : 0;
  out.x = x * toRim;
  out.y = atApex ? extent.y : -extent.y;
  out.z = z * toRim;
}

function ellipsoidSupport(radii: Vector, direction: Vector, out: Vector): void {
  // When the product is zero the ellipsoid is flat across the direction, and its centre is as far as any point.
  out.multiply(direction, radii).normalize();
  out.multiply(out, radii);
}
