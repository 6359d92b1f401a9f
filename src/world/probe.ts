import { type BoxTree, NONE } from '../broad/box-tree.ts';
import { isEmpty } from '../broad/boxes.ts';
import { ROUNDING } from './collider-box.ts';
import type { BodyTable } from './table.ts';

/** A box, at rest or moving in a line, that meets the bodies of a world from the nearest outward. */
export class Probe {
  readonly box = new Float64Array(6);
  /** Boxes that rank beyond this are passed over. A visit may lower it. */
  limit = Number.NaN;
  /** A moving probe ranks a box by when it is reached, and a probe at rest by its distance. */
  private moving = false;
  /** For each axis: the time to move a unit of length, the probe's leading side, and its trailing side. */
  private readonly course = new Float64Array(9);
  /** 3 for an axis that the probe moves down, where it meets a box's max first, or else 0. */
  private sideX = 0;
  private sideY = 0;
  private sideZ = 0;

  rest(limit: number): void {
    this.moving = false;
    this.limit = limit;
  }

  /** Sets the box, as it now is, moving by `velocity` in each unit of time. */
  launch(velocity: Float64Array, limit: number): void {
    const { box, course } = this;
    for (let axis = 0; axis < 3; axis++) {
      course[3 * axis] = 1 / velocity[axis];
      const side = course[3 * axis] < 0 ? 3 : 0;
      course[3 * axis + 1] = box[axis + 3 - side];
      course[3 * axis + 2] = box[axis + side];
    }
    this.sideX = course[0] < 0 ? 3 : 0;
    this.sideY = course[3] < 0 ? 3 : 0;
    this.sideZ = course[6] < 0 ? 3 : 0;
    this.moving = true;
    this.limit = limit;
  }

  search(table: BodyTable, visit: (slot: number) => void): void {
    if (isEmpty(this.box, 0)) return;
    this.searchTree(table.tree(true), table.boxes, visit);
    this.searchTree(table.tree(false), table.boxes, visit);
  }

  private searchTree(tree: BoxTree, boxes: Float64Array, visit: (slot: number) => void): void {
    if (tree.root !== NONE) this.descend(tree, tree.root, boxes, visit);
  }

  private descend(tree: BoxTree, start: number, boxes: Float64Array, visit: (slot: number) => void): void {
    let node = start;
    while (tree.height(node) > 0) {
      const left = tree.left(node);
      const right = tree.right(node);
      const leftRank = this.rank(tree.bounds, 6 * left);
      const rightRank = this.rank(tree.bounds, 6 * right);
      if (!(leftRank <= this.limit)) {
        if (!(rightRank <= this.limit)) return;
        node = right;
      } else if (!(rightRank <= this.limit)) node = left;
      else {
        node = leftRank <= rightRank ? right : left;
        this.descend(tree, left + right - node, boxes, visit);
        if ((node === left ? leftRank : rightRank) > this.limit) return;
      }
    }
    this.visitLeaf(tree.item(node), boxes, visit);
  }

  /** A leaf has slack, so the body's own box may still be out of reach. */
  private visitLeaf(slot: number, boxes: Float64Array, visit: (slot: number) => void): void {
    if (this.rank(boxes, 6 * slot) <= this.limit) visit(slot);
  }

  private rank(boxes: Float64Array, at: number): number {
    return (1 - ROUNDING) * (this.moving ? this.arrival(boxes, at) : this.gap(boxes, at));
  }

  private gap(boxes: Float64Array, at: number): number {
    const { box } = this;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const ahead = boxes[at + axis] - box[axis + 3];
      const behind = box[axis] - boxes[at + axis + 3];
      const twice = ahead + Math.abs(ahead) + (behind + Math.abs(behind));
      squared += twice * twice;
    }
    return Math.sqrt(squared) / 2;
  }

  /** NaN for a box that is never reached, since that is within no limit, not even an infinite one. */
  private arrival(boxes: Float64Array, at: number): number {
    const { course, sideX, sideY, sideZ } = this;
    // A probe that slides along a side of the box gets NaN for that side, which the comparisons pass over.
    const enterX = (boxes[at + sideX] - course[1]) * course[0];
    const enterY = (boxes[at + 1 + sideY] - course[4]) * course[3];
    const enterZ = (boxes[at + 2 + sideZ] - course[7]) * course[6];
    let enter = 0;
    if (enterX > enter) enter = enterX;
    if (enterY > enter) enter = enterY;
    if (enterZ > enter) enter = enterZ;
    const earliest = (1 - ROUNDING) * enter;
    const missed =
      +((boxes[at + 3 - sideX] - course[2]) * course[0] < earliest) |
      +((boxes[at + 4 - sideY] - course[5]) * course[3] < earliest) |
      +((boxes[at + 5 - sideZ] - course[8]) * course[6] < earliest);
    return missed !== 0 || enter === Number.POSITIVE_INFINITY ? Number.NaN : enter;
  }
}
