// The deepest point, in a solid, of a surface or a curve that is known by its regions: branch and bound over those
// regions. A sample's bound is convex, so its most over a region is at a corner of the region's hull.

import { BranchAndBound } from '../../core/branch-and-bound.ts';
import { Vector } from '../../math/vector.ts';
import { regionsOf } from '../implicit.ts';
import { type Region, SpareHull } from '../region.ts';
import type { Incumbent } from './incumbent.ts';
import { SignedSample } from './sample.ts';

export class SurfaceSearch {
  private readonly search = new BranchAndBound<{ key: number; region: Region }>();
  private readonly sample = new SignedSample();
  private readonly spare = new SpareHull();
  private readonly point = new Vector();
  private readonly corner = new Vector();
  private readonly worst = new Vector();

  constructor(private readonly best: Incumbent) {}

  /** The surface is the first geometry. Looks for deeper points, and returns the most that any can be. */
  run(budget: number): number {
    const { search, best, sample, point, worst } = this;
    const { geometry, transform } = best.first;
    search.start(budget);
    for (const region of regionsOf(geometry)) search.push({ key: Number.NEGATIVE_INFINITY, region });
    for (let node = search.next(); node && !best.isVoid; node = search.next()) {
      const { region } = node;
      const { center, size } = region.hull(this.spare);
      const isOnSurface = region.project(point.copy(center), worst.copy(point));
      sample.take(best.second, transform.transformPoint(point, point), size, best.toleranceWithin(size, -node.key));
      if (isOnSurface) best.offer(point, sample.depth - sample.nearest.error);
      search.cutoff = -best.threshold;
      node.key = Math.max(node.key, -this.bound(region));
      if (node.key >= search.cutoff) continue;
      const parts = region.split(worst);
      if (parts[0] === region) search.abandon(node);
      else for (const part of parts) search.push({ key: Math.max(node.key, -this.bound(part)), region: part });
    }
    return Math.max(-search.lower, best.threshold);
  }

  /** The most that the depth can be in a region, by the last sample. Leaves in `worst` the corner where that is. */
  private bound(region: Region): number {
    const { sample, corner } = this;
    const { vertices, vertexCount } = region.hull(this.spare);
    let most = Number.NEGATIVE_INFINITY;
    let reach = 0;
    for (let at = 0; at < 3 * vertexCount; at += 3) {
      sample.measure(this.best.first.transform.transformPoint(corner.load(vertices, at), corner), false);
      reach = Math.max(reach, corner.subtract(corner, sample.point).length());
      if (sample.upper > most) this.worst.load(vertices, at);
      most = Math.max(most, sample.upper);
    }
    return Math.min(most, sample.depth + sample.nearest.error + reach);
  }
}
