import { withRoom } from '../core/lists.ts';

/** The centres of boxes, which trees rearrange as they divide them. Each is `x y z`, then the index of its box. */
export class Centers {
  points: Float64Array = new Float64Array(0);
  /** The box around the run that was last measured. */
  readonly bounds = new Float64Array(6);

  reserve(count: number): void {
    this.points = withRoom(this.points, 4 * count);
  }

  set(place: number, boxes: Float64Array, box: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.points[4 * place + axis] = (boxes[6 * box + axis] + boxes[6 * box + axis + 3]) / 2;
    }
    this.points[4 * place + 3] = box;
  }

  place(place: number, x: number, y: number, z: number, box: number): void {
    const { points } = this;
    points[4 * place] = x;
    points[4 * place + 1] = y;
    points[4 * place + 2] = z;
    points[4 * place + 3] = box;
  }

  boxAt(place: number): number {
    return this.points[4 * place + 3] | 0;
  }

  /** Sets `bounds`, and returns its longest side. */
  measure(from: number, to: number): number {
    const { points, bounds } = this;
    for (let axis = 0; axis < 3; axis++) {
      let low = points[4 * from + axis];
      let high = low;
      for (let at = 4 * from + axis; at < 4 * to; at += 4) {
        if (points[at] < low) low = points[at];
        if (points[at] > high) high = points[at];
      }
      bounds[axis] = low;
      bounds[axis + 3] = high;
    }
    return Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]);
  }

  /** Sets `bounds`, and returns the axis of its longest side. */
  longestAxis(from: number, to: number): number {
    const { bounds } = this;
    const longest = this.measure(from, to);
    let axis = 0;
    while (bounds[axis + 3] - bounds[axis] < longest) axis++;
    return axis;
  }

  swap(a: number, b: number): void {
    const points = this.points;
    for (let i = 4 * a, j = 4 * b, end = i + 4; i < end; i++, j++) {
      const held = points[i];
      points[i] = points[j];
      points[j] = held;
    }
  }

  /** Divides a run into halves along its longest axis, by quickselect, and returns where the second half starts. */
  halve(from: number, to: number): number {
    const { points } = this;
    const axis = this.longestAxis(from, to);
    const middle = (from + to) >> 1;
    for (let first = from, last = to - 1; first < last; ) {
      // A scrambled choice of pivot keeps sorted and mirrored input from taking quadratic time.
      const pivot = points[4 * (first + ((Math.imul(first ^ last, 0x9e3779b1) >>> 4) % (last - first + 1))) + axis];
      let i = first;
      let j = last;
      while (i <= j) {
        while (points[4 * i + axis] < pivot) i++;
        while (points[4 * j + axis] > pivot) j--;
        if (i <= j) this.swap(i++, j--);
      }
      if (j < middle) first = i;
      if (i > middle) last = j;
    }
    return middle;
  }
}
