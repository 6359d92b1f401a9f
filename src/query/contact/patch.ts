import { Vector } from '../../math/vector.ts';
import { ContactPoint, Points } from './points.ts';

/** A manifold before it is reduced: any number of points that share a normal. It is in the world's axes, about A's origin. */
export class Patch {
  readonly normal = new Vector();
  readonly points = new Points();
  /** The solver's own answer, which the points of a curved or crossing contact may lack. Infinitely far if there is none. */
  readonly deepest = new ContactPoint();
  /** The vertices that give the points their ids, and whose they are. */
  readonly vertices = new Points();
  namedByA = true;
  /** A direction that is fixed in the shape of those vertices. */
  readonly tieBreaker = new Vector();
  /** Points that are nearer than this are one. */
  spacing = Number.NaN;
  /** Depths that differ by no more than this are the same. */
  slack = Number.NaN;
  partA = -1;
  partB = -1;
  /** Mixed into its ids, to tell them from those of the shapes' other manifolds. */
  key = 0;

  get isEmpty(): boolean {
    return this.points.count === 0 && this.deepest.distance === Number.POSITIVE_INFINITY;
  }

  /** Of all its points and the solver's, which wins no tie. */
  get lowest(): ContactPoint {
    const { items, count } = this.points;
    let lowest = this.deepest;
    for (let i = count - 1; i >= 0; i--) if (items[i].distance <= lowest.distance) lowest = items[i];
    return lowest;
  }

  copy(patch: Patch): this {
    this.normal.copy(patch.normal);
    this.points.count = this.vertices.count = 0;
    this.points.addAll(patch.points);
    this.vertices.addAll(patch.vertices);
    this.deepest.copy(patch.deepest);
    this.namedByA = patch.namedByA;
    this.tieBreaker.copy(patch.tieBreaker);
    this.spacing = patch.spacing;
    this.slack = patch.slack;
    this.partA = patch.partA;
    this.partB = patch.partB;
    return this;
  }

  /** Takes in another's points, and its normal if it is the deeper. */
  merge({ normal, points, vertices, deepest }: Patch): void {
    this.points.addAll(points);
    if (deepest.distance < this.deepest.distance) {
      this.deepest.copy(deepest);
      this.normal.copy(normal);
    }
    // A convex shape shows the same vertices to every leaf, and a mesh shows new ones.
    if (vertices.items[0]?.id !== this.vertices.items[0]?.id) this.vertices.addAll(vertices);
  }
}
