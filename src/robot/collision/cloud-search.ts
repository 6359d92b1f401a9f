// A part of the robot against a point cloud. The cloud's BVH is searched depth first, and each box is tested against
// one supporting plane of the part, so that only points which are all but on the part need an exact test.
import { MAX_TREE_DEPTH } from '../../bvh/tree.ts';
import type { Core } from '../../convex/core.ts';
import { type PointCloud, sphere } from '../../index.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { Joint } from '../kinematics/joint.ts';
import { CloudTree, Packed } from './cloud-tree.ts';
import { isNearPoint } from './engine.ts';
import { Geom } from './geom.ts';
import { PlaneMap } from './plane-map.ts';
import { BOUNDS_SLACK, type ShapeBounds } from './shape-bounds.ts';

/** A larger cloud is left to the library's own queries, whose BVH is built only where they go. */
const MOST_POINTS = 2 ** 21;
/** Of the cloud's radius: the range of float32, with room to spare. */
const SMALLEST = 1e-20;
const LARGEST = 1e20;
/** Of the part's bounding radius: a box whose half extents add up to more is seldom behind one plane. */
const SMALL = 3;

export const enum Outcome {
  /** Every point is farther than `threshold`. */
  Cleared,
  Touching,
  GaveUp,
}

interface Cloud {
  tree: CloudTree;
  /** Stands for one point in an exact test. */
  ball: Geom;
}

const clouds = new WeakMap<ShapeBounds, Cloud>();
const maps = new WeakMap<ShapeBounds, PlaneMap>();

export function suitsCloudSearch(a: Geom, { bounds }: Geom): boolean {
  const { pointCount, radius } = bounds;
  return pointCount > 0 && pointCount <= MOST_POINTS && radius > SMALLEST && radius < LARGEST && a.bounds.hull !== null;
}

export class CloudSearch {
  margin = Number.NaN;
  /** Starts as the distance of interest, and falls toward the margin as nearer points are found. */
  threshold = Number.NaN;

  private readonly relative = new Transform();
  /** From the frame of the cloud's tree to the part's model space, with the part's centre as the origin. */
  private readonly toPart = new Transform();
  /** The part's centre, in the frame of the tree. */
  private readonly center = new Vector();
  private readonly point = new Vector();
  /** The part's bounding radius, and what the cloud's own radius and round-off take off every gap. */
  private radius = Number.NaN;
  private padding = Number.NaN;
  private missesLeft = 0;
  private readonly stack = new Int32Array(MAX_TREE_DEPTH + 2);
  /** Beside each node of the stack, a lower bound on its gap. */
  private readonly gaps = new Float64Array(MAX_TREE_DEPTH + 2);

  constructor(private readonly touches: (a: Geom, b: Geom) => boolean) {}

  /** Gives up once more than `mostMisses` points have failed the exact test. */
  run(part: Geom, obstacle: Geom, mostMisses: number): Outcome {
    const { stack, gaps, toPart, center } = this;
    const cloud = clouds.get(obstacle.bounds) ?? prepareCloud(obstacle.bounds);
    const map = maps.get(part.bounds) ?? preparePart(part.bounds);
    const { boxes, links } = cloud.tree;
    toPart.setProduct(this.relative.setRelative(part.place(), obstacle.place()), cloud.tree.frame);
    toPart.origin.subtract(toPart.origin, part.bounds.center);
    center.negate(toPart.unrotate(toPart.origin, center));
    this.radius = part.radius;
    this.padding = cloud.ball.bounds.rounding + BOUNDS_SLACK * part.radius;
    this.missesLeft = mostMisses;
    stack[0] = 0;
    gaps[0] = Number.NEGATIVE_INFINITY;
    for (let top = 0; top >= 0; top--) {
      if (gaps[top] > this.threshold) continue;
      const node = stack[top];
      if (links[node + Packed.End] > 0) {
        const outcome = this.visitLeaf(node, cloud, map, part, obstacle);
        if (outcome !== Outcome.Cleared) return outcome;
        continue;
      }
      const first = links[node + Packed.First];
      this.bound(top, first, boxes, map);
      this.bound(top + 1, first + Packed.Size, boxes, map);
      // The nearer goes on top.
      const one = gaps[top];
      const other = gaps[top + 1];
      const swap = +(one < other);
      gaps[top + swap] = one;
      gaps[top + 1 - swap] = other;
      stack[top + swap] = first;
      stack[top + 1 - swap] = first + Packed.Size;
      top += 2;
    }
    return Outcome.Cleared;
  }

  /** Sets `gaps[place]` by the part's sphere or, if the node is near and small beside the part, by a plane. */
  private bound(place: number, node: number, boxes: Float32Array, map: PlaneMap): void {
    const { center, point, toPart } = this;
    const halfX = boxes[node + Packed.Half];
    const halfY = boxes[node + Packed.Half + 1];
    const halfZ = boxes[node + Packed.Half + 2];
    const pastX = Math.abs(boxes[node] - center.x) - halfX;
    const pastY = Math.abs(boxes[node + 1] - center.y) - halfY;
    const pastZ = Math.abs(boxes[node + 2] - center.z) - halfZ;
    const x = pastX + Math.abs(pastX);
    const y = pastY + Math.abs(pastY);
    const z = pastZ + Math.abs(pastZ);
    const gap = Math.sqrt(x * x + y * y + z * z) / 2 - this.radius - this.padding;
    this.gaps[place] = gap;
    if (gap > this.threshold || halfX + halfY + halfZ > SMALL * this.radius) return;

    const { planes } = map;
    point.x = boxes[node];
    point.y = boxes[node + 1];
    point.z = boxes[node + 2];
    const plane = map.find(toPart.transformPoint(point, point));
    const normalX = planes[plane];
    const normalY = planes[plane + 1];
    const normalZ = planes[plane + 2];
    const reach =
      halfX * Math.abs(toPart.xx * normalX + toPart.yx * normalY + toPart.zx * normalZ) +
      halfY * Math.abs(toPart.xy * normalX + toPart.yy * normalY + toPart.zy * normalZ) +
      halfZ * Math.abs(toPart.xz * normalX + toPart.yz * normalY + toPart.zz * normalZ);
    this.gaps[place] =
      normalX * point.x + normalY * point.y + normalZ * point.z - planes[plane + 3] - reach - this.padding;
  }

  private visitLeaf(node: number, { tree, ball }: Cloud, map: PlaneMap, part: Geom, obstacle: Geom): Outcome {
    const { point, toPart, margin } = this;
    const { points, links, order } = tree;
    const { planes } = map;
    for (let at = links[node + Packed.First], end = links[node + Packed.End]; at < end; at += 3) {
      const plane = map.find(toPart.transformPoint(point.load(points, at), point));
      const gap =
        planes[plane] * point.x +
        planes[plane + 1] * point.y +
        planes[plane + 2] * point.z -
        planes[plane + 3] -
        this.padding;
      if (gap > this.threshold) continue;
      // Half the gap is bound enough, and spares the search for the very nearest point.
      this.threshold = gap > margin ? (margin + gap) / 2 : margin;
      if (gap > margin) continue;
      // A mesh that is not convex leaves many points inside its hull, which its own BVH tells from it soonest.
      point.add(point, part.bounds.center);
      if (part.bounds.innerHull !== null || isNearPoint(part.shape, point, margin + this.padding)) {
        point.load((obstacle.shape as PointCloud).points, 3 * order[at / 3]);
        obstacle.place().transformPoint(point, ball.joint.world.origin);
        ball.joint.revision++;
        if (this.touches(part, ball)) return Outcome.Touching;
      }
      if (this.missesLeft-- === 0) return Outcome.GaveUp;
    }
    return Outcome.Cleared;
  }
}

function prepareCloud(bounds: ShapeBounds): Cloud {
  const { points, radius } = bounds.shape as PointCloud;
  const cloud = {
    tree: new CloudTree(points, bounds.center),
    ball: new Geom('', new Joint(), sphere({ radius }), new Transform()),
  };
  clouds.set(bounds, cloud);
  return cloud;
}

function preparePart(bounds: ShapeBounds): PlaneMap {
  const map = new PlaneMap(bounds.hull as Core, bounds.center, new Vector().subtract(bounds.max, bounds.center));
  maps.set(bounds, map);
  return map;
}
