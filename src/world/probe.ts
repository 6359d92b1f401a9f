import { type BoxTree, NONE } from '../broad/box-tree.ts';
import { isEmpty } from '../broad/boxes.ts';
import { ROUNDING } from './collider-box.ts';
import type { BodyTable } from './table.ts';

/** A box, at rest or moving in a line, that meets the bodies of a world from the nearest outward. */
export class Probe {
  readonly box = new Float64Array(6);
  /** How far the box moves in a unit of time. */
  readonly velocity = new Float64Array(3);
  /** A moving probe ranks a box by when it is reached, and a probe at rest by its distance. */
  moving = false;
  /** Boxes that rank beyond this are passed over. A visit may lower it. */
  limit = Number.NaN;

  search(table: BodyTable, visit: (slot: number) => void): void {
    if (isEmpty(this.box, 0)) return;
    this.searchTree(table.tree(true), table.boxes, visit);
    this.searchTree(table.tree(false), table.boxes, visit);
  }

  private searchTree(tree: BoxTree, boxes: Float64Array, visit: (slot: number) => void): void {
    if (tree.root !== NONE) this.descend(tree, tree.root, boxes, visit);
  }

  private descend(tree: BoxTree, node: number, boxes: Float64Array, visit: (slot: number) => void): void {
    if (tree.height(node) === 0) {
      if (this.rank(boxes, tree.item(node)) <= this.limit) visit(tree.item(node));
      return;
    }
    const left = tree.left(node);
    const right = tree.right(node);
    const leftRank = this.rank(tree.bounds, left);
    const rightRank = this.rank(tree.bounds, right);
    const rightFirst = rightRank < leftRank;
    if (rightFirst && rightRank <= this.limit) this.descend(tree, right, boxes, visit);
    if (leftRank <= this.limit) this.descend(tree, left, boxes, visit);
    if (!rightFirst && rightRank <= this.limit) this.descend(tree, right, boxes, visit);
  }

  /** NaN for a box that is never reached, since that is within no limit, not even an infinite one. */
  private rank(boxes: Float64Array, index: number): number {
    const { box, velocity } = this;
    let squaredGap = 0;
    let enter = 0;
    let leave = Number.POSITIVE_INFINITY;
    for (let axis = 0; axis < 3; axis++) {
      // The probe overlaps the box on this axis when it has moved by between `low` and `high`.
      const low = boxes[6 * index + axis] - box[axis + 3];
      const high = boxes[6 * index + axis + 3] - box[axis];
      const speed = this.moving ? velocity[axis] : 0;
      if (speed === 0) {
        const gap = Math.max(low, -high, 0);
        squaredGap += gap * gap;
      } else {
        const first = (speed > 0 ? low : high) / speed;
        const last = (speed > 0 ? high : low) / speed;
        if (first > enter) enter = first;
        if (last < leave) leave = last;
      }
    }
    const earliest = (1 - ROUNDING) * (this.moving ? enter : Math.sqrt(squaredGap));
    return this.moving && (squaredGap > 0 || earliest > leave) ? Number.NaN : earliest;
  }
}
