import { longestSide } from './boxes.ts';
import { Hierarchy } from './hierarchy.ts';

/**
 * An adaptive, loose octree, which is a quadtree in the plane. A cell shrinks to fit its centres and divides only while
 * it is crowded. Boxes larger than the cell stay with it, so that they do not swell its octants.
 */
export class Octree extends Hierarchy {
  protected divide(boxes: Float64Array, from: number, to: number): void {
    const centers = this.centers;
    const side = centers.measure(from, to);
    if (side === 0) return;
    const x = this.middle(0, side);
    const y = this.middle(1, side);
    const z = this.middle(2, side);
    let small = from;
    for (let i = from; i < to; i++) if (longestSide(boxes, centers.boxAt(i)) > side) centers.swap(i, small++);
    if (small === to) small = from;
    if (small > from) this.addNode(boxes, from, small);
    const half = this.partition(small, to, 0, x);
    this.addQuadrants(boxes, small, half, y, z);
    this.addQuadrants(boxes, half, to, y, z);
  }

  /** Where to cut the cell across an axis. A thin side is left whole, which keeps cells near cubes. */
  private middle(axis: number, side: number): number {
    const low = this.centers.bounds[axis];
    const high = this.centers.bounds[axis + 3];
    if (2 * (high - low) < side) return low;
    // Between neighbouring doubles, the middle may round down to the lower one and part nothing.
    const middle = (low + high) / 2;
    return middle > low ? middle : high;
  }

  private addQuadrants(boxes: Float64Array, from: number, to: number, y: number, z: number): void {
    const half = this.partition(from, to, 1, y);
    this.addOctants(boxes, from, half, z);
    this.addOctants(boxes, half, to, z);
  }

  private addOctants(boxes: Float64Array, from: number, to: number, z: number): void {
    const half = this.partition(from, to, 2, z);
    if (half > from) this.addNode(boxes, from, half);
    if (half < to) this.addNode(boxes, half, to);
  }

  /** Moves the centres below a plane to the front of a run, and returns where the others start. */
  private partition(from: number, to: number, axis: number, plane: number): number {
    const points = this.centers.points;
    let above = from;
    for (let i = from; i < to; i++) if (points[4 * i + axis] < plane) this.centers.swap(i, above++);
    return above;
  }
}
