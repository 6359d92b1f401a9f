import { OsculateError } from '../../base/errors.ts';
import type { Vec3 } from '../../base/types.ts';
import { Compound, compound } from '../../concave/shapes/compound.ts';
import { Mesh } from '../../concave/shapes/mesh.ts';
import { Vector } from '../../math/vector.ts';
import { bounds } from '../../queries/extremes.ts';
import { createVec3 } from '../../queries/results.ts';
import { convexHull } from '../../shapes/convex-hull.ts';
import type { Collider, Shape } from '../../shapes/shape.ts';
import type { Link } from '../kinematics/link.ts';
import type { CarriedBall } from '../kinematics/move.ts';
import { Placement } from '../kinematics/placement.ts';

/** Of a ball's radius: room for rounding, so that shapes which only just touch are never passed over. */
const BALL_SLACK = 1e-9;

/** All the geometry of one link, or one held part, with the bounds that prune queries. */
export class Part implements CarriedBall {
  /** In the world, as last placed. */
  readonly collider: Collider;
  readonly center = createVec3();
  readonly radius: number;
  readonly world = new Placement();
  private readonly local: Placement;
  private readonly localCenter: Vec3;
  private wrapped: Collider | null | undefined;

  constructor(
    readonly name: string,
    readonly link: Link,
    colliders: readonly Collider[],
  ) {
    const only = colliders.length === 1 ? colliders[0] : { shape: compound({ children: colliders }) };
    const { shape } = only;
    this.local = new Placement().read(only, 'collider');
    this.collider = this.carry(shape);
    const { min, max } = bounds({ shape });
    if (![...min, ...max].every(Number.isFinite)) {
      throw new OsculateError('UNSUPPORTED', `A robot cannot carry this ${shape.type}, which has no end. Use a box.`);
    }
    this.localCenter = min.map((low, i) => (low + max[i]) / 2) as Vec3;
    this.radius = (1 + BALL_SLACK) * farthest(meshPoints(shape) ?? Float64Array.from(max), this.localCenter);
  }

  /** The convex hull of a part made of meshes, built when first asked for. Any other part has none. */
  get hull(): Collider | null {
    if (this.wrapped === undefined) {
      const points = meshPoints(this.collider.shape);
      this.wrapped = points && this.carry(convexHull({ points }));
    }
    return this.wrapped;
  }

  /** Its link must have been placed. */
  place(): void {
    this.world.setProduct(this.link.world, this.local).toOuter(this.localCenter, this.center);
  }

  private carry(shape: Shape): Collider {
    return { shape, position: this.world.position, rotation: this.world.rotation };
  }
}

/** The vertices of a mesh, or of a compound of meshes. */
function meshPoints(shape: Shape): Float64Array | null {
  if (shape instanceof Mesh) return shape.vertices;
  if (!(shape instanceof Compound && shape.children.every((child) => child.shape instanceof Mesh))) return null;
  const points: number[] = [];
  for (const child of shape.children) {
    const placement = new Placement().read(child, 'child');
    const { vertices } = child.shape as Mesh;
    for (let at = 0; at < vertices.length; at += 3) {
      const point: Vec3 = [vertices[at], vertices[at + 1], vertices[at + 2]];
      points.push(...placement.toOuter(point, point));
    }
  }
  return Float64Array.from(points);
}

function farthest(points: Float64Array, from: Vec3): number {
  const center = new Vector().copyList(from);
  const point = new Vector();
  let most = 0;
  for (let at = 0; at < points.length; at += 3) {
    most = Math.max(most, point.load(points, at).subtract(point, center).length());
  }
  return most;
}
