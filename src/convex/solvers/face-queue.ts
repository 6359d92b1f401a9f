import { withRoom } from '../../core/lists.ts';

/** A binary heap of faces by their numbers, nearest first. */
export class FaceQueue {
  size = 0;
  /** A face's key must not change while the face is queued. */
  keys: Float64Array;
  private faces: Int32Array;

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity);
    this.faces = new Int32Array(capacity);
  }

  enlarge(capacity: number): void {
    this.keys = withRoom(this.keys, capacity);
    this.faces = withRoom(this.faces, capacity);
  }

  readonly push = (face: number): void => {
    const { faces, keys } = this;
    const key = keys[face];
    let slot = this.size++;
    while (slot > 0 && keys[faces[(slot - 1) >> 1]] > key) {
      faces[slot] = faces[(slot - 1) >> 1];
      slot = (slot - 1) >> 1;
    }
    faces[slot] = face;
  };

  readonly pop = (): number => {
    const { faces, keys } = this;
    const nearest = faces[0];
    const size = --this.size;
    const last = faces[size];
    const key = keys[last];
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      child += +(keys[faces[child + 1]] < keys[faces[child]]);
      if (keys[faces[child]] >= key) break;
      faces[slot] = faces[child];
      slot = child;
    }
    faces[slot] = last;
    return nearest;
  };
}
