// The separating axis test. The CSO of two polygons has their edge normals and no others, and the support field
// finds the opposite corner for each in constant time, so the test is linear in the corners.
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Field, pseudoAngle } from '../core.ts';
import { type Cso, Vertex } from './cso.ts';

/** Of one polygon's edges, the one that the other polygon is farthest in front of. */
class Axis {
  gap = Number.NaN;
  edge = 0;
  /** The other polygon's nearest corner, in the first one's frame. */
  readonly corner = new Vector();

  /** `transform` is the other's, seen from the owner. */
  find(owner: Core, other: Core, transform: Transform, cso: Cso): void {
    const { cos, sin } = transform;
    const { x, y } = transform.origin;
    const { data, cornersAt, normalsAt } = owner;
    const corners = other.data;
    const edges = owner.count > 1 ? owner.count : 0;
    let widest = Number.NEGATIVE_INFINITY;
    let best = 0;
    let bestCorner = other.cornersAt;
    const centerX = x + cos * corners[Field.CenterX] - sin * corners[Field.CenterY];
    const centerY = y + sin * corners[Field.CenterX] + cos * corners[Field.CenterY];
    // Starting beside the other's centre, most edges are ruled out by that centre alone: its nearest corner is no farther.
    const start =
      edges > 0 ? owner.farthest(pseudoAngle(centerX - data[Field.CenterX] || 1, centerY - data[Field.CenterY])) : 0;
    let edge = start > 0 ? start - 1 : edges - 1;
    for (let left = edges; left > 0; left--, edge = edge + 1 < edges ? edge + 1 : 0) {
      const at = cornersAt + 2 * edge;
      const normalX = data[normalsAt + 2 * edge];
      const normalY = data[normalsAt + 2 * edge + 1];
      if ((centerX - data[at]) * normalX + (centerY - data[at + 1]) * normalY < widest) continue;
      const backX = -cos * normalX - sin * normalY;
      const backY = sin * normalX - cos * normalY;
      const corner = other.cornersAt + 2 * other.farthest(pseudoAngle(backX, backY));
      const depth = corners[corner] * backX + corners[corner + 1] * backY;
      const gap = (x - data[at]) * normalX + (y - data[at + 1]) * normalY - depth;
      if (cso.observer !== null) showAxis(cso, transform, owner, edge);
      if (gap <= widest) continue;
      widest = gap;
      best = edge;
      bestCorner = corner;
      if (gap > cso.far) break;
    }
    this.gap = widest;
    this.edge = best;
    this.corner.x = x + cos * corners[bestCorner] - sin * corners[bestCorner + 1];
    this.corner.y = y + sin * corners[bestCorner] + cos * corners[bestCorner + 1];
  }

  /** Whether the corner lies over the edge itself, and not just over its line. */
  isOverEdge({ data, cornersAt }: Core): boolean {
    const at = cornersAt + 2 * this.edge;
    const x = data[at + 2] - data[at];
    const y = data[at + 3] - data[at + 1];
    const along = (this.corner.x - data[at]) * x + (this.corner.y - data[at + 1]) * y;
    return along >= 0 && along <= x * x + y * y;
  }
}

function showAxis(cso: Cso, transform: Transform, owner: Core, edge: number): void {
  const direction = owner.normal(edge, cso.direction);
  if (transform !== cso.relative) direction.negate(cso.relative.rotate(direction, direction));
  const found = new Vertex();
  cso.probe(found);
  cso.observer?.('sat', found, []);
}

export class Sat {
  private readonly ofA = new Axis();
  private readonly ofB = new Axis();
  private readonly identity = new Transform();
  private readonly inverse = new Transform();

  /**
   * Sets `lower` to the widest gap along any edge normal, and `direction` to that normal. Returns true if that is the
   * signed distance and the witness is set: so it is when the nearest corner lies over the edge.
   */
  run(cso: Cso): boolean {
    const { a, b, relative, direction, witness } = cso;
    const { ofA, ofB } = this;
    ofA.find(a, b, relative, cso);
    ofB.gap = Number.NEGATIVE_INFINITY;
    if (ofA.gap <= cso.far) ofB.find(b, a, this.inverse.setRelative(relative, this.identity), cso);
    if (ofA.gap >= ofB.gap) {
      cso.lower = ofA.gap;
      a.normal(ofA.edge, direction);
      witness.x = ofA.corner.x - ofA.gap * direction.x;
      witness.y = ofA.corner.y - ofA.gap * direction.y;
      if (a.count < 2 || !ofA.isOverEdge(a)) return false;
    } else {
      cso.lower = ofB.gap;
      direction.negate(relative.rotate(b.normal(ofB.edge, direction), direction));
      relative.transformPoint(ofB.corner, witness);
      if (!ofB.isOverEdge(b)) return false;
    }
    cso.upper = cso.lower;
    return true;
  }
}
