/** A rigid placement as three rows of four: a rotation matrix, then an origin. It reads poses from flat arrays. */
export class Placement {
  readonly rows = new Float64Array(12);
  private readonly quaternion = new Float64Array(4);

  /** Takes the rotation from a unit quaternion. */
  setRotation(numbers: Float64Array, at: number): Float64Array {
    const { rows } = this;
    const x = numbers[at];
    const y = numbers[at + 1];
    const z = numbers[at + 2];
    const w = numbers[at + 3];
    rows[0] = 1 - 2 * (y * y + z * z);
    rows[1] = 2 * (x * y - z * w);
    rows[2] = 2 * (x * z + y * w);
    rows[4] = 2 * (x * y + z * w);
    rows[5] = 1 - 2 * (x * x + z * z);
    rows[6] = 2 * (y * z - x * w);
    rows[8] = 2 * (x * z - y * w);
    rows[9] = 2 * (y * z + x * w);
    rows[10] = 1 - 2 * (x * x + y * y);
    return rows;
  }

  /** Becomes pose `b` as seen from pose `a`. Returns false, and sets only the origin, when they are turned alike. */
  setRelative(poses: Float64Array, a: number, b: number): boolean {
    const { rows, quaternion } = this;
    const dx = poses[b] - poses[a];
    const dy = poses[b + 1] - poses[a + 1];
    const dz = poses[b + 2] - poses[a + 2];
    const ax = poses[a + 3];
    const ay = poses[a + 4];
    const az = poses[a + 5];
    const aw = poses[a + 6];
    const tx = 2 * (dy * az - dz * ay);
    const ty = 2 * (dz * ax - dx * az);
    const tz = 2 * (dx * ay - dy * ax);
    rows[3] = dx + aw * tx + (ty * az - tz * ay);
    rows[7] = dy + aw * ty + (tz * ax - tx * az);
    rows[11] = dz + aw * tz + (tx * ay - ty * ax);
    const bx = poses[b + 3];
    const by = poses[b + 4];
    const bz = poses[b + 5];
    const bw = poses[b + 6];
    if (ax === bx && ay === by && az === bz && aw === bw) return false;
    quaternion[0] = aw * bx - ax * bw - (ay * bz - az * by);
    quaternion[1] = aw * by - ay * bw - (az * bx - ax * bz);
    quaternion[2] = aw * bz - az * bw - (ax * by - ay * bx);
    quaternion[3] = aw * bw + ax * bx + ay * by + az * bz;
    this.setRotation(quaternion, 0);
    return true;
  }
}
