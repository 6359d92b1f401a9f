import { Scratch } from '../core/context.ts';
import type { LinearMap } from '../math/linear-map.ts';
import { Vector } from '../math/vector.ts';
import { finishObb, Obb } from './obb.ts';
import type { Bvh } from './obb-tree.ts';

/** The boxes that are kept beside the root's. */
const RECENT = 4;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  center: new Vector(),
  edges: [new Vector(), new Vector(), new Vector()],
  axes: [new Vector(), new Vector(), new Vector()],
}));

/**
 * Another BVH, grown by a radius and then mapped. It maps each box as it is read, so any number of scaled instances
 * share one tree.
 */
export class MappedBvh implements Bvh {
  readonly boxes = new Float64Array((1 + RECENT) * Obb.Stride);
  private reads = 0;

  constructor(
    private readonly inner: Bvh,
    private readonly map: LinearMap,
    private readonly radius = 0,
  ) {
    this.mapBox(0, 0);
  }

  boxAt(node: number): number {
    this.reads = (this.reads + 1) % RECENT;
    const at = (1 + this.reads) * Obb.Stride;
    this.mapBox(node, at);
    return at;
  }

  leafAt(node: number): number {
    return this.inner.leafAt(node);
  }

  firstChild(node: number): number {
    return this.inner.firstChild(node);
  }

  /** A mapped box is sheared. The one around it keeps its first edge and the plane of its first two. */
  private mapBox(node: number, to: number): void {
    const { boxes, map, radius } = this;
    const from = this.inner.boxAt(node);
    const source = this.inner.boxes;
    const { center, edges, axes } = scratch.get();
    map.apply(center.load(source, from), center).store(boxes, to);
    for (let i = 0; i < 3; i++) map.apply(edges[i].load(source, from + Obb.U + 3 * i), edges[i]);
    const u = axes[0].copy(edges[0]);
    u.normalize();
    const w = axes[2].cross(u, edges[1]);
    if (!axes[1].cross(w, u).normalize()) axes[1].perpendicular(u);
    w.cross(u, axes[1]);
    for (let i = 0; i < 3; i++) {
      const axis = axes[i];
      let half = 0;
      for (let j = 0; j < 3; j++) half += (source[from + Obb.Half + j] + radius) * Math.abs(axis.dot(edges[j]));
      boxes[to + Obb.Half + i] = half;
      axis.store(boxes, to + Obb.U + 3 * i);
    }
    finishObb(boxes, to);
  }
}
