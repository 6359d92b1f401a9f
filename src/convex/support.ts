// The support function: the one thing that the solvers know about a shape.
import type { Vector } from '../math/vector.ts';
import { type Core, Kind, type SupportFunction } from './core.ts';

/** A unit direction with a smaller radial part than this has none: its square has begun to underflow. */
const NO_PART = 1e-140;

/**
 * Writes the point of the sharp core, without its radius, that is farthest along a unit direction.
 *
 * The cases are spelled out here because V8 inlines only the calls that were frequent when it compiled, and a program
 * changes its mix of shapes. Signs come from comparisons used as numbers: a branch would be mispredicted half the time.
 */
export function support(core: Core, direction: Vector, out: Vector): void {
  const { kind, extent, center } = core;
  const { x, y, z } = direction;
  switch (kind) {
    case Kind.Point:
    case Kind.Segment: {
      const end = 1 - 2 * +(extent.x * x + extent.y * y + extent.z * z < 0);
      out.x = center.x + end * extent.x;
      out.y = center.y + end * extent.y;
      out.z = center.z + end * extent.z;
      break;
    }
    case Kind.Box:
      out.x = extent.x * (1 - 2 * +(x < 0));
      out.y = extent.y * (1 - 2 * +(y < 0));
      out.z = extent.z * (1 - 2 * +(z < 0));
      break;
    case Kind.Points:
    case Kind.Field: {
      const { vertices, field } = core;
      const offset = 3 * (field === null ? scanVertices(core, direction) : field.farthest(direction));
      out.x = vertices[offset];
      out.y = vertices[offset + 1];
      out.z = vertices[offset + 2];
      break;
    }
    case Kind.Cylinder:
    case Kind.Cone: {
      const radial = Math.sqrt(x * x + z * z);
      const tapers = +(kind === Kind.Cone);
      const top = +(2 * extent.y * y > tapers * extent.x * radial);
      const toRim = radial > NO_PART ? ((1 - top * tapers) * extent.x) / radial : 0;
      out.x = x * toRim;
      out.y = extent.y * (2 * top - 1);
      out.z = z * toRim;
      break;
    }
    case Kind.Ellipsoid:
      // When the product is zero the ellipsoid is flat across the direction, and its centre is as far as any point.
      out.multiply(direction, extent).normalize();
      out.multiply(out, extent);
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

/**
 * A sharp hull's farthest vertex does not depend on the direction's length, unless that is so small that products
 * vanish. Scaling rounds, and so may break a tie: every query for a support point must scale by this one rule.
 */
export function needsUnit({ kind, radius }: Core, { x, y, z }: Vector): boolean {
  return kind !== Kind.Field || radius > 0 || x * x + y * y + z * z <= 1e-60;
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
