import { type Core, Kind } from '../../convex/core.ts';
import { featuresOf } from '../../convex/features.ts';
import { support } from '../../convex/support.ts';
import { cos, sin } from '../../math/elementary.ts';
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { faceAt, flatAround } from './faces.ts';
import { Points } from './points.ts';
import { FlatProbe } from './probe.ts';

/** A face that leans further from the contact than this cosine is too steep to project onto; its edge serves. */
const STEEP = 0.2;
const RING_VERTICES = 16;

/** The flat part of a convex shape that faces a contact: a point, a segment, a polygon or a whole plane. */
export class Feature {
  /** Anticlockwise about `normal`. A plane has one. */
  readonly vertices = new Points();
  /** Whether it is a polygon or a plane, and so has an outward `normal`. */
  isFace = false;
  readonly normal = new Vector();
  private readonly along = new Vector();
  private readonly point = new Vector();
  private readonly spoke = new Vector();
  private readonly probe = new FlatProbe();
  private readonly ring = Array.from({ length: RING_VERTICES }, (_, i) => {
    const angle = (2 * Math.PI * i) / RING_VERTICES;
    return new Vector(cos(angle), 0, sin(angle));
  });

  /** `direction` points at the other shape, and `witness` is the nearest point. Like the result, they are outside `transform`. */
  find(core: Core, transform: Transform, direction: Vector, witness: Vector): void {
    const { vertices, along, point, normal } = this;
    transform.unrotate(direction, along);
    point.addScaled(transform.inverseTransformPoint(witness, point), along, -core.radius);
    vertices.count = 0;
    this.isFace = false;
    if (core.kind === Kind.Segment) {
      vertices.addVertex(0).subtract(core.center, core.extent);
      vertices.addVertex(1).add(core.center, core.extent);
    } else if (core.kind === Kind.Cylinder || core.kind === Kind.Cone) this.findAxial(core);
    else if (core.kind === Kind.Points && core.vertexCount <= 3) this.findSimplex(core);
    else if (core.kind === Kind.Point || core.kind === Kind.Ellipsoid) support(core, along, vertices.addVertex(0));
    else if (core.outline === null || !this.findFace(core)) {
      this.probe.find(core, along, vertices);
      this.isFace = vertices.count > 2 && this.findNormal();
    }
    along.scale(along, core.radius);
    for (let i = 0; i < vertices.count; i++) {
      const { position } = vertices.items[i];
      transform.transformPoint(position.add(position, along), position);
    }
    transform.rotate(normal, normal);
  }

  setPlane(normal: Vector, transform: Transform): void {
    this.vertices.count = 0;
    this.vertices.addVertex(0).copy(transform.origin);
    this.isFace = true;
    transform.rotate(normal, this.normal);
  }

  /** A cap, as a ring that is fixed in the shape, or else the line of the side that faces the contact. */
  private findAxial({ kind, extent }: Core): void {
    const { vertices, ring, point } = this;
    const { x, y, z } = this.along;
    const { x: radius, y: halfHeight } = extent;
    const radial = Math.sqrt(x * x + z * z);
    const isCone = kind === Kind.Cone;
    const slant = Math.sqrt(4 * halfHeight * halfHeight + radius * radius);
    const cap = isCone || y < 0 ? -1 : 1;
    if (cap * y > (isCone ? (2 * halfHeight * radial + radius * y) / slant : radial)) {
      point.set(radius, 0, -cap * radius);
      const first = cap < 0 ? 2 : 2 + RING_VERTICES;
      for (let i = 0; i < RING_VERTICES; i++)
        vertices.addVertex(first + i).multiply(ring[i], point).y = cap * halfHeight;
      this.isFace = radius > 0;
      this.normal.set(0, cap, 0);
      return;
    }
    const toRim = radial > 0 ? radius / radial : 0;
    vertices.addVertex(0).set(x * toRim, -halfHeight, z * toRim);
    vertices.addVertex(1).set(isCone ? 0 : x * toRim, halfHeight, isCone ? 0 : z * toRim);
  }

  /** A triangle, or its two foremost vertices when it is met edge on. */
  private findSimplex(core: Core): void {
    const { vertices, along } = this;
    for (let i = 0; i < core.vertexCount; i++) vertices.addVertex(i).load(core.vertices, 3 * i);
    if (vertices.count < 3) return;
    this.isFace = this.findNormal() && this.normal.dot(along) >= STEEP;
    if (this.isFace) return;
    const { items } = vertices;
    const behind = items[0].position.dot(along) < items[1].position.dot(along) ? 0 : 1;
    vertices.remove(items[behind].position.dot(along) < items[2].position.dot(along) ? behind : 2);
  }

  private findFace(core: Core): boolean {
    const features = featuresOf(core);
    const face = faceAt(features, this.point, this.along, core);
    if (face < 0 || this.normal.load(features.normals, 3 * face).dot(this.along) < STEEP) return false;
    const flat = flatAround(features, face, core);
    for (let i = 0; i < flat.length; i++) this.vertices.addVertex(flat[i]).load(features.vertices, 3 * flat[i]);
    this.isFace = true;
    return true;
  }

  /** Sets the normal from the vertices, and turns both to face the contact. False if they span no area. */
  private findNormal(): boolean {
    const { vertices, normal, point, spoke } = this;
    const { items, count } = vertices;
    const first = items[0].position;
    normal.set(0, 0, 0);
    for (let i = 2; i < count; i++) {
      point.cross(point.subtract(items[i - 1].position, first), spoke.subtract(items[i].position, first));
      normal.add(normal, point);
    }
    if (normal.dot(this.along) < 0) {
      normal.negate(normal);
      for (let i = 0; 2 * i + 1 < count; i++) vertices.swap(i, count - 1 - i);
    }
    return normal.normalize();
  }
}
