import { Hierarchy } from './hierarchy.ts';

/** Divides at the median centre along the longest axis, so it is balanced however the boxes are spread. */
export class KdTree extends Hierarchy {
  protected divide(boxes: Float64Array, from: number, to: number): void {
    const middle = this.centers.halve(from, to);
    this.addNode(boxes, from, middle);
    this.addNode(boxes, middle, to);
  }
}
