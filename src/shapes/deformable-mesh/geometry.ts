// A mesh that lasts only until the next update. An oriented box takes far longer to fit than a ray takes to test the
// triangles in it, so rays keep to the refitted axis-aligned boxes.

import { MAX_TREE_DEPTH, NodeField } from '../../bvh/tree.ts';
import type { RayQuery } from '../../convex/result.ts';
import { Scratch } from '../../core/context.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { MeshGeometry, type MeshParts } from '../../geometry/triangle-mesh.ts';
import { Vector } from '../../math/vector.ts';
import { SMALL } from './refit.ts';

/** Stands in for a part of a direction that is zero, so that no product is NaN. */
const LEAST_SPEED = 1e-200;

/** Yields the triangles that a ray may hit, from the small nodes that pass the slab test (Kay and Kajiya 1986). */
class SlabTraversal {
  /** It may be lowered along the way. */
  cutoff = Number.NaN;
  leaf = 0;
  private mesh!: MeshGeometry;
  private readonly origin = new Vector();
  private readonly slowness = new Vector();
  /** Two axes at right angles to the ray. */
  private readonly across = new Vector();
  private readonly up = new Vector();
  private padding = Number.NaN;
  private readonly nodes = new Int32Array(MAX_TREE_DEPTH + 2);
  private readonly entries = new Float64Array(MAX_TREE_DEPTH + 2);
  private pending = 0;
  /** What is left of the run of the small node in hand. */
  private at = 0;
  private end = 0;

  start(mesh: MeshGeometry, { origin, direction, maxDistance }: RayQuery): this {
    this.mesh = mesh;
    this.cutoff = maxDistance;
    this.origin.copy(origin);
    this.slowness.x = 1 / (Math.abs(direction.x) > LEAST_SPEED ? direction.x : LEAST_SPEED);
    this.slowness.y = 1 / (Math.abs(direction.y) > LEAST_SPEED ? direction.y : LEAST_SPEED);
    this.slowness.z = 1 / (Math.abs(direction.z) > LEAST_SPEED ? direction.z : LEAST_SPEED);
    this.up.cross(direction, this.across.perpendicular(direction));
    this.padding = 2 * ROUND_OFF * (mesh.reach + origin.length());
    this.pending = this.at = this.end = 0;
    this.offer(0);
    return this;
  }

  next(): boolean {
    const { order } = this.mesh.tree;
    while (this.at < this.end || this.nextNode()) {
      this.leaf = order[this.at++];
      if (this.straddles(this.across) && this.straddles(this.up)) return true;
    }
    return false;
  }

  /** Whether the leaf has corners on both sides of the ray along an axis. */
  private straddles({ x, y, z }: Vector): boolean {
    const { origin, padding } = this;
    const { vertices, indices } = this.mesh;
    const originHeight = x * origin.x + y * origin.y + z * origin.z;
    let sides = 0;
    for (let corner = 3 * this.leaf, last = corner + 2; corner <= last; corner++) {
      const at = 3 * indices[corner];
      const height = x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2] - originHeight;
      sides |= +(height <= padding) | (+(height >= -padding) << 1);
    }
    return sides === 3;
  }

  /** Goes on to the nearest small node that is left. */
  private nextNode(): boolean {
    const { nodes, entries } = this;
    const links = this.mesh.tree.nodes;
    while (this.pending > 0) {
      const top = --this.pending;
      if (entries[top] > this.cutoff) continue;
      const node = nodes[top];
      const link = node * NodeField.Count;
      if (links[link + NodeField.End] - links[link + NodeField.Start] <= SMALL) {
        this.at = links[link + NodeField.Start];
        this.end = links[link + NodeField.End];
        return true;
      }
      this.offer(links[link + NodeField.Second]);
      this.offer(node + 1);
      if (this.pending < top + 2 || entries[top] >= entries[top + 1]) continue;
      const nearer = entries[top];
      entries[top] = entries[top + 1];
      entries[top + 1] = nearer;
      nodes[top + 1] = nodes[top];
      nodes[top] = node + 1;
    }
    return false;
  }

  private offer(node: number): void {
    const { origin, padding } = this;
    const { x, y, z } = this.slowness;
    const { bounds } = this.mesh.tree;
    const at = 6 * node;
    // Along each axis the ray enters at the min, unless it runs backward.
    const backX = 3 * +(x < 0);
    const backY = 3 * +(y < 0);
    const backZ = 3 * +(z < 0);
    const enterX = (bounds[at + backX] - origin.x) * x - padding * Math.abs(x);
    const enterY = (bounds[at + 1 + backY] - origin.y) * y - padding * Math.abs(y);
    const enterZ = (bounds[at + 2 + backZ] - origin.z) * z - padding * Math.abs(z);
    let enter = Math.max(enterX, 0);
    if (enterY > enter) enter = enterY;
    if (enterZ > enter) enter = enterZ;
    const misses =
      +(enter > (bounds[at + 3 - backX] - origin.x) * x + padding * Math.abs(x)) |
      +(enter > (bounds[at + 4 - backY] - origin.y) * y + padding * Math.abs(y)) |
      +(enter > (bounds[at + 5 - backZ] - origin.z) * z + padding * Math.abs(z));
    this.nodes[this.pending] = node;
    this.entries[this.pending] = enter;
    this.pending += 1 - misses;
  }
}

const traversals = /* @__PURE__ */ new Scratch(() => new SlabTraversal());

export class RefittedGeometry extends MeshGeometry {
  constructor(parts: MeshParts, solid: boolean) {
    super(parts, solid, SMALL);
  }

  protected override leavesAlong(ray: RayQuery): SlabTraversal {
    return traversals.get().start(this, ray);
  }
}
