// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). A point sees a triangle only when it is strictly above it, by an
// exact test. So the seen triangles always form a disc, and no triangle is ever degenerate.
import { NONE, nextEdge, Shell, triangleOf } from './shell.ts';

/** The triangulated hull of a cloud in the exact range, grown from a spanning tetrahedron. */
export function quickhull(points: Float64Array, tetrahedron: number[]): Shell {
  return new Quickhull(points).run(tetrahedron);
}

class Quickhull {
  private readonly shell: Shell;
  /** Links the points that wait outside one triangle. The list starts, in the shell's `corners`, at the highest. */
  private readonly nextOutside: Int32Array;
  /** For a point on the horizon, the new triangle whose base starts there. */
  private readonly coneAt: Int32Array;
  private readonly seen: number[] = [];
  private readonly horizon: number[] = [];
  private readonly cone: number[] = [];
  /** The height of the first point in the list of each triangle of the cone. */
  private readonly highest: number[] = [];
  private readonly orphans: number[] = [];
  private pending: number[] = [];

  constructor(points: Float64Array) {
    this.shell = new Shell(points);
    this.nextOutside = new Int32Array(points.length / 3);
    this.coneAt = new Int32Array(points.length / 3);
  }

  run([a, b, c, d]: number[]): Shell {
    const { shell, nextOutside } = this;
    const base = shell.add(a, c, b);
    this.horizon.push(base, base + 1, base + 2);
    this.raiseCone(d, 3);
    this.cone[3] = base;
    this.highest[3] = 0;
    for (let point = 0; point < nextOutside.length; point++) {
      if (point !== a && point !== b && point !== c && point !== d) this.assign(point, 4);
    }
    // Refining all sides in turn keeps the cones small; finishing one side first is quadratic on a prism.
    while (this.pending.length > 0) {
      const round = this.pending;
      this.pending = [];
      for (const triangle of round) if (shell.corners[triangle + 3] !== NONE) this.addHighest(triangle);
    }
    return shell;
  }

  private addHighest(triangle: number): void {
    const eye = this.shell.corners[triangle + 3];
    const edgeCount = this.findHorizon(triangle, eye);
    const orphanCount = this.removeSeen(eye);
    this.raiseCone(eye, edgeCount);
    for (let i = 0; i < orphanCount; i++) this.assign(this.orphans[i], edgeCount);
  }

  /** Lists the triangles that `eye` sees, ending with NONE, and the hidden edges round them, which it counts. */
  private findHorizon(first: number, eye: number): number {
    const { shell, seen, horizon } = this;
    const { twins } = shell;
    let seenCount = 1;
    let edgeCount = 0;
    seen[0] = first;
    twins[first + 3] = eye;
    for (let i = 0; i < seenCount; i++) {
      for (let edge = seen[i]; edge < seen[i] + 3; edge++) {
        const neighbour = triangleOf(twins[edge]);
        if (twins[neighbour + 3] === eye) continue;
        if (shell.height(neighbour, eye) > 0) {
          twins[neighbour + 3] = eye;
          seen[seenCount++] = neighbour;
        } else {
          horizon[edgeCount++] = twins[edge];
        }
      }
    }
    seen[seenCount] = NONE;
    return edgeCount;
  }

  /** Lists the points that waited outside the removed triangles, and counts them. */
  private removeSeen(eye: number): number {
    const { shell, seen, orphans, nextOutside } = this;
    let count = 0;
    for (let i = 0; seen[i] !== NONE; i++) {
      for (let point = shell.corners[seen[i] + 3]; point !== NONE; point = nextOutside[point]) {
        if (point !== eye) orphans[count++] = point;
      }
      shell.remove(seen[i]);
    }
    return count;
  }

  private raiseCone(eye: number, edgeCount: number): void {
    const { shell, horizon, cone, coneAt } = this;
    for (let i = 0; i < edgeCount; i++) {
      const from = shell.corners[nextEdge(horizon[i])];
      const triangle = shell.add(from, shell.corners[horizon[i]], eye);
      shell.join(triangle, horizon[i]);
      cone[i] = coneAt[from] = triangle;
      this.highest[i] = 0;
    }
    for (let i = 0; i < edgeCount; i++) shell.join(cone[i] + 1, coneAt[shell.corners[cone[i] + 1]] + 2);
  }

  /** Leaves a point with the first new triangle that it sees. One that sees none is inside for good. */
  private assign(point: number, coneSize: number): void {
    const { shell, cone, highest, nextOutside } = this;
    for (let i = 0; i < coneSize; i++) {
      const height = shell.height(cone[i], point);
      if (height <= 0) continue;
      const head = shell.corners[cone[i] + 3];
      if (head === NONE) this.pending.push(cone[i]);
      if (height > highest[i]) {
        highest[i] = height;
        nextOutside[point] = head;
        shell.corners[cone[i] + 3] = point;
      } else {
        nextOutside[point] = nextOutside[head];
        nextOutside[head] = point;
      }
      return;
    }
  }
}
