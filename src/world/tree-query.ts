import { type BoxTree, NONE } from '../broadphase/box-tree.ts';
import { isEmpty } from '../broadphase/boxes.ts';
import { withRoom } from '../core/lists.ts';
import { ROUNDING } from './collider-box.ts';
import type { BodyTable } from './table.ts';

/** A box, at rest or moving in a line, that meets the bodies of a world from the nearest outward. */
export class TreeQuery {
  readonly box = new Float64Array(6);
  /** Boxes that rank beyond this are passed over. A visit may lower it. */
  limit = Number.NaN;
  /** A moving query ranks a box by when it is reached, and a query at rest by its distance. */
  private moving = false;
  /** For each axis: the time to move a unit of length, the query's leading side, and its trailing side. */
  private readonly course = new Float64Array(9);
  /** Two for each level of a descent. They are stored, since V8 boxes a double that a call returns. */
  private ranks: Float64Array = new Float64Array(0);
  /** 3 for an axis that the query moves down, where it meets a box's max first, or else 0. */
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
    if (tree.root === NONE) return;
    this.ranks = withRoom(this.ranks, 2 * tree.height(tree.root) + 2);
    this.descend(tree, tree.root, boxes, visit, 0);
  }

  /** Uses `ranks` from `at` on. */
  private descend(tree: BoxTree, start: number, boxes: Float64Array, visit: (slot: number) => void, at: number): void {
    const { ranks } = this;
    let node = start;
    while (tree.height(node) > 0) {
      const left = tree.left(node);
      const right = tree.right(node);
      this.rank(tree.bounds, 6 * left, at);
      this.rank(tree.bounds, 6 * right, at + 1);
      if (!(ranks[at] <= this.limit)) {
        if (!(ranks[at + 1] <= this.limit)) return;
        node = right;
      } else if (!(ranks[at + 1] <= this.limit)) node = left;
      else {
        node = ranks[at] <= ranks[at + 1] ? right : left;
        this.descend(tree, left + right - node, boxes, visit, at + 2);
        if (ranks[node === left ? at : at + 1] > this.limit) return;
      }
    }
    // A leaf has slack, so the body's own box may still be out of reach.
    this.rank(boxes, 6 * tree.item(node), at);
    if (ranks[at] <= this.limit) visit(tree.item(node));
  }

  private rank(boxes: Float64Array, at: number, into: number): void {
    if (this.moving) this.rankByArrival(boxes, at, into);
    else this.rankByGap(boxes, at, into);
  }

  private rankByGap(boxes: Float64Array, at: number, into: number): void {
    const { box } = this;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const ahead = boxes[at + axis] - box[axis + 3];
      const behind = box[axis] - boxes[at + axis + 3];
      const twice = ahead + Math.abs(ahead) + (behind + Math.abs(behind));
      squared += twice * twice;
    }
    this.ranks[into] = ((1 - ROUNDING) * Math.sqrt(squared)) / 2;
  }

  /** NaN for a box that is never reached, since that is within no limit, not even an infinite one. */
  private rankByArrival(boxes: Float64Array, at: number, into: number): void {
    const { course, sideX, sideY, sideZ } = this;
    // A query that slides along a side of the box gets NaN for that side, which the comparisons pass over.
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
    this.ranks[into] = missed !== 0 || enter === Number.POSITIVE_INFINITY ? Number.NaN : earliest;
  }
}
