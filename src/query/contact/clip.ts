// Where two features lie over one another, looking along the contact's normal (Sutherland and Hodgman 1974).
import { Vector } from '../../math/vector.ts';
import type { Feature } from './feature.ts';
import type { Patch } from './patch.ts';
import { Points } from './points.ts';

/** Segments lie along each other if they part sideways by less than this share of the length that they have in common. */
const ALONGSIDE = 0.01;

export class Clipper {
  private polygon = new Points();
  private kept = new Points();
  private readonly inward = new Vector();
  private readonly offset = new Vector();
  private readonly alongA = new Vector();
  private readonly alongB = new Vector();

  /** Sets the points of a patch whose normal and slack are set. What is outside by no more than the slack is inside. */
  clip(a: Feature, b: Feature, patch: Patch): void {
    patch.points.count = 0;
    if (!a.isFace && !b.isFace) {
      if (a.vertices.count === 2 && b.vertices.count === 2) this.clipSegments(a.vertices, b.vertices, patch);
      return;
    }
    const ontoA = isReference(a, b, patch.normal);
    const { vertices } = ontoA ? a : b;
    this.polygon.count = 0;
    this.polygon.addAll((ontoA ? b : a).vertices);
    for (let i = 0; vertices.count > 2 && i < vertices.count; i++) this.keepWithinEdge(vertices, i, ontoA, patch);
    this.project(ontoA ? a : b, ontoA, patch);
  }

  private keepWithinEdge({ items, count }: Points, edge: number, ofA: boolean, patch: Patch): void {
    const { inward, offset } = this;
    const { normal } = patch;
    const from = items[edge].position;
    inward.cross(normal, inward.subtract(items[(edge + 1) % count].position, from));
    if (!inward.normalize()) return;
    // Both sides of a needle are within the slack far beyond its tip, so an acute corner is also cut straight across.
    const along = this.alongA.cross(inward, normal);
    const { x, y, z } = offset.subtract(items[(edge || count) - 1].position, from);
    if (x * along.x + y * along.y + z * along.z > 0) this.keepAhead(from, along, patch);
    this.keepAhead(from, ofA ? inward : inward.negate(inward), patch);
  }

  /** Cuts the polygon by the plane through `origin` that faces `ahead`. */
  private keepAhead(origin: Vector, ahead: Vector, { slack }: Patch): void {
    const { polygon, kept } = this;
    const { items, count } = polygon;
    for (let i = 0; i < count; i++) {
      const { x, y, z } = items[i].position;
      items[i].distance = (x - origin.x) * ahead.x + (y - origin.y) * ahead.y + (z - origin.z) * ahead.z;
    }
    kept.count = 0;
    for (let i = 0; i < count; i++) {
      const { position: from, distance: before } = items[(i || count) - 1];
      const { position: to, distance: after } = items[i];
      if ((after > slack && before < -slack) || (after < -slack && before > slack)) {
        const share = before / (before - after);
        const { position } = kept.add();
        position.x = from.x + share * (to.x - from.x);
        position.y = from.y + share * (to.y - from.y);
        position.z = from.z + share * (to.z - from.z);
      }
      if (after >= -slack) kept.add().position.copy(to);
    }
    this.polygon = kept;
    this.kept = polygon;
  }

  /** Makes a contact point of each vertex of the polygon, by its height over the reference face. */
  private project({ vertices, normal: up }: Feature, ontoA: boolean, { normal, points }: Patch): void {
    const origin = vertices.items[0].position;
    const slope = up.x * normal.x + up.y * normal.y + up.z * normal.z;
    for (let i = 0; i < this.polygon.count; i++) {
      const { x, y, z } = this.polygon.items[i].position;
      const height = ((x - origin.x) * up.x + (y - origin.y) * up.y + (z - origin.z) * up.z) / slope;
      const drop = ontoA ? height : 0;
      const point = points.add();
      point.position.x = x - drop * normal.x;
      point.position.y = y - drop * normal.y;
      point.position.z = z - drop * normal.z;
      point.distance = ontoA ? height : -height;
    }
  }

  /** The ends of the stretch that two segments have in common. Segments that cross have none. */
  private clipSegments(a: Points, b: Points, { normal, points }: Patch): void {
    const { alongA, alongB, offset, inward: level } = this;
    const startA = a.items[0].position;
    const startB = b.items[0].position;
    alongA.subtract(a.items[1].position, startA);
    alongB.subtract(b.items[1].position, startB);
    const squared = level.addScaled(alongA, normal, -alongA.dot(normal)).dot(level);
    // B's ends, as shares of A.
    const from = offset.subtract(startB, startA).dot(level) / squared;
    const span = alongB.dot(level) / squared;
    const low = Math.max(Math.min(from, from + span), 0);
    const high = Math.min(Math.max(from, from + span), 1);
    for (let end = 0; end < 2 && low < high; end++) {
      const share = end === 0 ? low : high;
      const point = points.add();
      point.position.addScaled(startA, alongA, share);
      point.distance = offset
        .subtract(offset.addScaled(startB, alongB, (share - from) / span), point.position)
        .dot(normal);
      if (offset.cross(offset, normal).length() <= ALONGSIDE * (high - low) * Math.sqrt(squared)) continue;
      points.count = 0;
      return;
    }
  }
}

/** The reference face is the one that is squarer to the normal. A whole plane comes first, since it cannot be clipped. */
function isReference(one: Feature, other: Feature, normal: Vector): boolean {
  if (!one.isFace || !other.isFace) return one.isFace;
  if (one.vertices.count === 1 || other.vertices.count === 1) return one.vertices.count === 1;
  return Math.abs(one.normal.dot(normal)) >= Math.abs(other.normal.dot(normal));
}
