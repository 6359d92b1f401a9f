import { ceilLog2 } from '../../elementary.ts';
import { Vector } from '../../vector.ts';
import { BOX_SIZE, LEAF_SIZE } from './crowd.ts';

/** Builds the tree that `searchCrowd` walks. */
export class CrowdBuilder {
  readonly boxes: Float64Array;
  readonly leaves: Uint32Array;
  private readonly leafCount: number;
  private readonly nodeOf: Uint32Array;
  private readonly axes = [new Vector(), new Vector(), new Vector()];
  private readonly anchor = new Vector();
  private readonly offset = new Vector();
  private readonly centre = new Vector();

  /** Groups the `members` by the `middles` of their cones, which keeps apart two rims however close they lie. */
  constructor(
    private readonly vertices: Float64Array,
    private readonly members: Uint32Array,
    private readonly middles: Float64Array,
  ) {
    this.leafCount = 2 ** Math.max(1, ceilLog2(members.length / LEAF_SIZE));
    this.boxes = new Float64Array(2 * this.leafCount * BOX_SIZE);
    this.leaves = new Uint32Array(this.leafCount * LEAF_SIZE);
    this.nodeOf = new Uint32Array(vertices.length / 3);
    this.anchor.load(vertices, 3 * members[0]).store(this.boxes);
    this.build(1, 0, members.length);
    this.boxes[3] = this.boxes.subarray(BOX_SIZE + 3, 2 * BOX_SIZE).reduce((sum, x) => sum + Math.abs(x), 0);
  }

  /** The lowest node that holds all these members. */
  commonNode(list: Uint32Array): number {
    const first = this.nodeOf[list[0]];
    let differing = 0;
    for (let i = 1; i < list.length; i++) differing |= first ^ this.nodeOf[list[i]];
    return first >> (32 - Math.clz32(differing));
  }

  private build(node: number, start: number, end: number): void {
    this.fitBox(node, start, end);
    if (node < this.leafCount) {
      const middle = (start + end) >> 1;
      selectNth(this.members, start, end - 1, middle, this.middles.subarray(this.widestAxis(start, end)));
      this.build(2 * node, start, middle);
      this.build(2 * node + 1, middle, end);
      return;
    }
    for (let i = 0; i < LEAF_SIZE; i++) {
      const vertex = this.members[Math.min(start + i, end - 1)];
      this.leaves[(node - this.leafCount) * LEAF_SIZE + i] = vertex;
      this.nodeOf[vertex] = node;
    }
  }

  private widestAxis(start: number, end: number): number {
    const widths = [0, 1, 2].map((axis) => {
      let low = 1;
      let high = -1;
      for (let i = start; i < end; i++) {
        low = Math.min(low, this.middles[3 * this.members[i] + axis]);
        high = Math.max(high, this.middles[3 * this.members[i] + axis]);
      }
      return high - low;
    });
    return widths.indexOf(Math.max(...widths));
  }

  private fitBox(node: number, start: number, end: number): void {
    const { axes, anchor, offset, centre, boxes } = this;
    this.chooseAxes(start, end);
    centre.subtract(anchor, centre.load(boxes));
    for (let k = 0; k < 3; k++) {
      let low = 0;
      let high = 0;
      for (let i = start; i < end; i++) {
        const along = this.offsetOf(i).dot(axes[k]);
        if (along < low) low = along;
        if (along > high) high = along;
      }
      centre.addScaled(centre, axes[k], (low + high) / 2);
      offset.scale(axes[k], (high - low) / 2).store(boxes, node * BOX_SIZE + 3 * (k + 1));
    }
    centre.store(boxes, node * BOX_SIZE);
  }

  /** Along a long chord, toward the point farthest from it, and across both. Leaves `anchor` at the chord's start. */
  private chooseAxes(start: number, end: number): void {
    const [chord, bulge, across] = this.axes;
    this.anchor.load(this.vertices, 3 * this.members[start]);
    this.anchor.load(this.vertices, 3 * this.members[this.remotest(start, end, null)]);
    chord.copy(this.offsetOf(this.remotest(start, end, null))).normalize();
    bulge.copy(this.offsetOf(this.remotest(start, end, chord)));
    across.cross(chord, bulge).normalize();
    // For points in a row, `across` is rounding noise that may point anywhere.
    if (bulge.cross(across, chord).length() < 0.5) bulge.perpendicular(chord);
    bulge.normalize();
    across.cross(chord, bulge);
  }

  /** The member farthest from `anchor`, or from the line through it. */
  private remotest(start: number, end: number, line: Vector | null): number {
    let best = start;
    let most = 0;
    for (let i = start; i < end; i++) {
      const offset = this.offsetOf(i);
      if (line) offset.cross(offset, line);
      // No squares, which would underflow on a tiny hull.
      const distance = Math.abs(offset.x) + Math.abs(offset.y) + Math.abs(offset.z);
      if (distance > most) {
        most = distance;
        best = i;
      }
    }
    return best;
  }

  private offsetOf(i: number): Vector {
    return this.offset.subtract(this.offset.load(this.vertices, 3 * this.members[i]), this.anchor);
  }
}

/** Hoare's selection: reorders `items` from `low` to `high` so that none before `nth` has a larger `keys[3 * item]`. */
function selectNth(items: Uint32Array, low: number, high: number, nth: number, keys: Float64Array): void {
  for (let round = 1; low < high; round++) {
    // A rim comes in order, on which any fixed place is a poor pivot again and again.
    const pivot = keys[3 * items[low + Math.floor(((round * 0.618034) % 1) * (high - low))]];
    let i = low;
    let j = high;
    while (i <= j) {
      while (keys[3 * items[i]] < pivot) i++;
      while (keys[3 * items[j]] > pivot) j--;
      if (i > j) break;
      const item = items[i];
      items[i++] = items[j];
      items[j--] = item;
    }
    if (j < nth) low = i;
    if (nth < i) high = j;
  }
}
