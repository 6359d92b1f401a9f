import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Kind } from '../../shapes/core.ts';
import { featuresOf } from '../../shapes/features.ts';
import { support } from '../../shapes/support.ts';
import { faceAt, flatAround } from './faces.ts';
import { probeCorners } from './probe.ts';

/** A point of a shape that has a lasting name. */
export interface Corner {
  readonly at: Vector;
  readonly id: number;
}

/** A face that leans further from the contact than this cosine is too steep to project onto; its edge serves. */
const STEEP = 0.2;
const RING_CORNERS = 16;

/** The flat part of a convex shape that faces a contact: a point, a segment, a polygon or a whole plane. */
export class Feature {
  /** Anticlockwise about `normal`. A plane has one. */
  corners: Corner[] = [];
  /** Whether it is a polygon or a plane, and so has an outward `normal`. */
  isFace = false;
  readonly normal = new Vector();
  private readonly along = new Vector();
  private readonly point = new Vector();

  /** `direction` points at the other shape, and `witness` is the nearest point. Like the result, they are outside `frame`. */
  find(core: Core, frame: Frame, direction: Vector, witness: Vector): this {
    const { along, point, normal } = this;
    frame.unrotate(direction, along);
    point.addScaled(frame.toLocal(witness, point), along, -core.radius);
    this.corners = [];
    this.isFace = false;
    if (core.kind === Kind.Segment) this.findSegment(core);
    else if (core.kind === Kind.Cylinder || core.kind === Kind.Cone) this.findAxial(core);
    else if (core.kind === Kind.Points && core.vertexCount <= 3) this.findSimplex(core);
    else if (core.kind === Kind.Point || core.kind === Kind.Ellipsoid) support(core, along, this.add(0));
    else if (core.outline === null || !this.findFace(core)) {
      this.corners = probeCorners(core, along);
      this.isFace = this.corners.length > 2 && this.findNormal();
    }
    for (const { at } of this.corners) frame.toOuter(at.addScaled(at, along, core.radius), at);
    frame.rotate(normal, normal);
    return this;
  }

  setPlane(normal: Vector, frame: Frame): this {
    this.corners = [{ at: new Vector().copy(frame.origin), id: 0 }];
    this.isFace = true;
    frame.rotate(normal, this.normal);
    return this;
  }

  private add(id: number): Vector {
    const at = new Vector();
    this.corners.push({ at, id });
    return at;
  }

  private findSegment({ center, extent }: Core): void {
    this.add(0).subtract(center, extent);
    this.add(1).add(center, extent);
  }

  /** A cap, as a ring that is fixed in the shape, or else the line of the side that faces the contact. */
  private findAxial({ kind, extent }: Core): void {
    const { x, y, z } = this.along;
    const { x: radius, y: halfHeight } = extent;
    const radial = Math.sqrt(x * x + z * z);
    const isCone = kind === Kind.Cone;
    const towardSide = isCone ? (2 * halfHeight * radial + radius * y) / Math.hypot(2 * halfHeight, radius) : radial;
    const cap = isCone || y < 0 ? -1 : 1;
    if (cap * y > towardSide) {
      const first = cap < 0 ? 2 : 2 + RING_CORNERS;
      for (let i = 0; i < RING_CORNERS; i++) {
        const angle = (2 * Math.PI * i) / RING_CORNERS;
        this.add(first + i).set(radius * Math.cos(angle), cap * halfHeight, -cap * radius * Math.sin(angle));
      }
      this.isFace = radius > 0;
      this.normal.set(0, cap, 0);
      return;
    }
    const toRim = radial > 0 ? radius / radial : 0;
    this.add(0).set(x * toRim, -halfHeight, z * toRim);
    this.add(1).set(isCone ? 0 : x * toRim, halfHeight, isCone ? 0 : z * toRim);
  }

  /** A triangle, or its two foremost corners when it is met edge on. */
  private findSimplex({ vertices, vertexCount }: Core): void {
    const { corners, along } = this;
    for (let i = 0; i < vertexCount; i++) this.add(i).load(vertices, 3 * i);
    if (vertexCount < 3) return;
    this.isFace = this.findNormal() && this.normal.dot(along) >= STEEP;
    if (!this.isFace) corners.sort((a, b) => b.at.dot(along) - a.at.dot(along)).pop();
  }

  private findFace(core: Core): boolean {
    const features = featuresOf(core);
    const face = faceAt(features, this.point, this.along, core.size);
    if (face < 0 || this.normal.load(features.normals, 3 * face).dot(this.along) < STEEP) return false;
    for (const corner of flatAround(features, face, core.size)) this.add(corner).load(features.vertices, 3 * corner);
    this.isFace = true;
    return true;
  }

  /** Sets the normal from the corners, and turns both to face the contact. False if they span no area. */
  private findNormal(): boolean {
    const { corners, normal, point } = this;
    const first = corners[0].at;
    const spoke = new Vector();
    normal.set(0, 0, 0);
    for (let i = 2; i < corners.length; i++) {
      point.cross(point.subtract(corners[i - 1].at, first), spoke.subtract(corners[i].at, first));
      normal.add(normal, point);
    }
    if (normal.dot(this.along) < 0) {
      normal.negate(normal);
      corners.reverse();
    }
    return normal.normalize();
  }
}
