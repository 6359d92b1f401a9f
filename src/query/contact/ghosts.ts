// A leaf on its own has edges and corners to be pushed off. Within a shape most of those are hidden, and the normals
// that they give are ghosts. A normal is real only if nothing at that place rises in front of it. The test needs no
// shared vertices, so it also holds where edges meet in a T, and between the children of a compound.

import { Traversal } from '../../bvh/traversal.ts';
import { QueryResult } from '../../convex/result.ts';
import { countOf, createSpareSubShape, type SubShape, type SubShapeTree } from '../../geometry/sub-shapes.ts';
import type { TriangleGeometry } from '../../geometry/triangles.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { ROUGH_NORMAL } from './convex-contact.ts';

/** The sine of the least slope that counts as rising. */
const RISE = ROUGH_NORMAL / 2;
/** Of a triangle's size: how far in front of it to look back from. */
const STAND_OFF = 1 / 16;

export class GhostTest {
  /** Set these before a test: a point of a surface, a unit normal there, and how near the point the rest has to come. */
  readonly point = new Vector();
  readonly normal = new Vector();
  near = Number.NaN;
  /** How far in front of a sub-shape to look back from. It is short, since a mesh may also rise farther on. */
  standOff = Number.NaN;
  private readonly traversal = new Traversal();
  private readonly triangle = new Triangle();
  private readonly spare = createSpareSubShape();
  private readonly sample = new QueryResult();
  private readonly foot = new Vector();
  private readonly ahead = new Vector();
  private readonly nearest = new Vector();

  /** In the geometry's space: whether one of its triangles rises. */
  trianglesRise(geometry: TriangleGeometry): boolean {
    const { traversal, triangle, point, foot, ahead, nearest, near } = this;
    traversal.cutoff = near;
    traversal.nearPoint(geometry.bvh, point);
    while (traversal.next()) {
      geometry.triangle(traversal.leaf, triangle);
      triangle.prepare();
      triangle.closestPoint(point, foot);
      if (triangle.distance > near) continue;
      const { a, b, c } = triangle;
      const size = (ahead.subtract(b, a).length() + ahead.subtract(c, a).length()) / 2;
      const standOff = STAND_OFF * Math.min(size, geometry.size);
      // Seen from in front, the foot is still the nearest point unless the triangle rises.
      triangle.closestPoint(ahead.addScaled(foot, this.normal, standOff), nearest);
      if (nearest.subtract(nearest, foot).length() > RISE * standOff) return true;
    }
    return false;
  }

  /** In the shape's model space: whether any sub-shape but one rises, or has the point inside it. */
  othersRise(tree: SubShapeTree, own: SubShape): boolean {
    const { traversal } = this;
    for (let i = tree.count; i < countOf(tree); i++) if (this.rises(tree.halfSpaces[i - tree.count])) return true;
    traversal.cutoff = this.near;
    traversal.nearPoint(tree.bvh, this.point);
    while (traversal.next()) {
      const other = tree.at(traversal.leaf, this.spare);
      if (other !== own && this.rises(other)) return true;
    }
    return false;
  }

  private rises({ geometry, transform, radius }: SubShape): boolean {
    const { sample, foot, ahead, near, standOff } = this;
    if (!geometry.closestPoint(transform.inverseTransformPoint(this.point, foot), radius + near, sample)) return false;
    if (Math.abs(sample.distance - radius) > near) return sample.distance < radius;
    foot.addScaled(sample.pointA, sample.normal, radius);
    const error = sample.error + geometry.roundOff;
    ahead.addScaled(foot, transform.unrotate(this.normal, ahead), standOff);
    if (!geometry.closestPoint(ahead, radius + standOff, sample)) return false;
    return sample.distance + sample.error + error - radius < standOff * (1 - (RISE * RISE) / 2);
  }
}
