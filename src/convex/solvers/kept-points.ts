import type { Cso } from './cso.ts';

/** Points of the CSO, kept as a point on each shape in its own model space, so that they hold in any pose. */
export class KeptPoints {
  count = 0;
  /** A's point, then B's. A plain array is cheaper to make than a typed one, and NaN makes it hold doubles. */
  private readonly numbers = [Number.NaN];

  /** Keeps the CSO's point at an offset, and returns the offset that `restore` will give it. */
  add({ onA, onB }: Cso, point: number): number {
    const { numbers } = this;
    const at = 6 * this.count;
    numbers[at] = onA[point];
    numbers[at + 1] = onA[point + 1];
    numbers[at + 2] = onA[point + 2];
    numbers[at + 3] = onB[point];
    numbers[at + 4] = onB[point + 1];
    numbers[at + 5] = onB[point + 2];
    return 3 * this.count++;
  }

  /** Makes these the CSO's only points, in its present pose. */
  restore(cso: Cso): void {
    const { numbers } = this;
    const { points, onA, onB } = cso;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = cso.transform;
    const end = 3 * this.count;
    for (let point = 0; point < end; point += 3) {
      const at = 2 * point;
      const x = numbers[at + 3];
      const y = numbers[at + 4];
      const z = numbers[at + 5];
      onA[point] = numbers[at];
      onA[point + 1] = numbers[at + 1];
      onA[point + 2] = numbers[at + 2];
      onB[point] = x;
      onB[point + 1] = y;
      onB[point + 2] = z;
      points[point] = onA[point] - origin.x - (xx * x + xy * y + xz * z);
      points[point + 1] = onA[point + 1] - origin.y - (yx * x + yy * y + yz * z);
      points[point + 2] = onA[point + 2] - origin.z - (zx * x + zy * y + zz * z);
    }
    cso.next = end;
  }
}
