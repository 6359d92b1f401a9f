import { withRoom } from '../../core/lists.ts';
import { triangleNormal } from '../../math/plane.ts';
import { Vector } from '../../math/vector.ts';
import type { Cso } from './cso.ts';
import { FaceQueue } from './face-queue.ts';
import { MOST_FLAT_EPA_STEPS } from './tolerances.ts';

/** Slots are not reused, and a step makes five or six faces on average. */
const MOST_FACES = 8 * MOST_FLAT_EPA_STEPS;

/**
 * Room for all but huge polytopes. The full 20 MB, taken at a program's first query, would leave V8's heap at its
 * limit, and Node can deadlock if it exits in that state while code is being compiled.
 */
const USUAL_FACES = 2 ** 14;

export const enum FaceState {
  /** Queued by its plane's distance. */
  Open,
  /** Queued again by its triangle's distance, because the origin's foot on its plane misses it. */
  Deferred,
  Removed,
}

const nextEdge = (edge: number): number => ((edge & 3) === 2 ? edge - 2 : edge + 1);
const previousEdge = (edge: number): number => ((edge & 3) === 0 ? edge + 2 : edge - 1);

/**
 * A closed mesh of CSO points that grows around the origin.
 *
 * A face is named by a multiple of four, which is its offset in `corners`, `planes` and `twins`. Its edges are `face`,
 * `face + 1` and `face + 2`; an edge runs from its own corner to the next edge's.
 */
export class Polytope {
  /** For each face: three point offsets, anticlockwise from outside, then its `FaceState`. */
  corners = new Int32Array(4 * USUAL_FACES);
  /** For each face: its outward unit normal, then its plane's signed distance from the origin. */
  planes = new Float64Array(4 * USUAL_FACES);
  /** Numbers the faces 0, 1, 2. */
  readonly queue = new FaceQueue(USUAL_FACES);
  /** The next face's name. */
  end = 0;

  /** For each edge, the same edge in the face across it. */
  private twins = new Int32Array(4 * USUAL_FACES);
  private pending = new Int32Array(USUAL_FACES);
  private readonly normal = new Vector();

  constructor(private readonly cso: Cso) {}

  /** Starts from a tetrahedron whose apex is on the side from which ABC looks anticlockwise. */
  readonly reset = (a: number, b: number, c: number, apex: number): boolean => {
    this.end = 0;
    this.queue.size = 0;
    const sound = this.addFace(a, c, b) && this.addFace(a, b, apex) && this.addFace(b, c, apex);
    if (!sound || !this.addFace(c, a, apex)) return false;
    this.join(0, 12);
    this.join(1, 8);
    this.join(2, 4);
    this.join(5, 10);
    this.join(9, 14);
    this.join(13, 6);
    return true;
  };

  /** Makes sure of room for one more point, whose fan has fewer faces than there are already. */
  readonly reserve = (): void => {
    const { cso } = this;
    if (cso.next + 6 > cso.points.length) cso.enlarge();
    if (2 * this.end > this.corners.length) this.enlarge();
  };

  private enlarge(): void {
    this.corners = withRoom(this.corners, 4 * MOST_FACES);
    this.planes = withRoom(this.planes, 4 * MOST_FACES);
    this.twins = withRoom(this.twins, 4 * MOST_FACES);
    this.pending = withRoom(this.pending, MOST_FACES);
    this.queue.enlarge(MOST_FACES);
  }

  /** The open face with the least key, or -1. */
  readonly popNearest = (): number => {
    while (this.queue.size > 0) {
      const face = 4 * this.queue.pop();
      if (this.corners[face + 3] !== FaceState.Removed) return face;
    }
    return -1;
  };

  /**
   * Replaces every face that `apex` can see, starting with `seen`, by a fan from their horizon to it. Returns false
   * when rounding has made the horizon anything but one loop, or there is no more room.
   */
  readonly expand = (seen: number, apex: number): boolean => {
    const { corners, twins, planes, pending } = this;
    const { points, roundOff } = this.cso;
    const x = points[apex];
    const y = points[apex + 1];
    const z = points[apex + 2];
    const fan = this.end;
    corners[seen + 3] = FaceState.Removed;
    pending[0] = twins[seen + 2];
    pending[1] = twins[seen + 1];
    pending[2] = twins[seen];
    // Depth first, always turning the same way, meets the horizon's edges in order.
    for (let count = 3; count > 0; ) {
      const edge = pending[--count];
      const face = edge & ~3;
      if (corners[face + 3] === FaceState.Removed) continue;
      // A face that is level with the apex stays, so that no new face is built on an edge in line with it.
      if (planes[face] * x + planes[face + 1] * y + planes[face + 2] * z - planes[face + 3] > roundOff) {
        corners[face + 3] = FaceState.Removed;
        pending[count++] = twins[previousEdge(edge)];
        pending[count++] = twins[nextEdge(edge)];
      } else {
        if (!this.addFace(corners[nextEdge(edge)], corners[edge], apex)) return false;
        this.join(edge, this.end - 4);
      }
    }
    return this.closeFan(fan);
  };

  private readonly closeFan = (first: number): boolean => {
    const { corners, end } = this;
    for (let previous = end - 4, face = first; face < end; previous = face, face += 4) {
      if (corners[previous + 1] !== corners[face] || corners[(this.twins[face] & ~3) + 3] === FaceState.Removed) {
        return false;
      }
      this.join(previous + 1, face + 2);
    }
    return end - first >= 12;
  };

  private readonly addFace = (a: number, b: number, c: number): boolean => {
    const { corners, planes, normal, cso, end: face } = this;
    const { points } = cso;
    if (face === corners.length || !triangleNormal(points, a, b, c, normal)) return false;
    const distance = normal.x * points[a] + normal.y * points[a + 1] + normal.z * points[a + 2];
    this.end = face + 4;
    corners[face] = a;
    corners[face + 1] = b;
    corners[face + 2] = c;
    corners[face + 3] = FaceState.Open;
    planes[face] = normal.x;
    planes[face + 1] = normal.y;
    planes[face + 2] = normal.z;
    planes[face + 3] = this.queue.keys[face >> 2] = distance;
    // A face beyond a depth that is known to suffice can never be the nearest.
    if (distance <= cso.tolerance - cso.lower) this.queue.push(face >> 2);
    return true;
  };

  private readonly join = (edge: number, twin: number): void => {
    this.twins[edge] = twin;
    this.twins[twin] = edge;
  };
}
