import type { Shape } from '../../geometry/shape.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { Joint } from '../kinematics/joint.ts';
import type { CarriedSphere } from '../kinematics/move.ts';
import { product, toTransform } from '../kinematics/pose.ts';
import { boundsOf, type ShapeBounds } from './shape-bounds.ts';

/**
 * A shape that a joint carries. A link's whole geometry, a held part and an obstacle are each one geom, called a part,
 * and the children of a compound are geoms within it.
 */
export class Geom implements CarriedSphere {
  readonly bounds: ShapeBounds;
  readonly part: Geom;
  readonly children: readonly Geom[];
  /** Of its bounding sphere, in the world. A part's follows the robot, and a child's is placed when it is visited. */
  readonly center = new Vector();
  readonly radius: number;
  readonly speeds: Float64Array;
  readonly accelerations: Float64Array;
  /** Of a part of the robot: the obstacles that it may touch. */
  allowed: ReadonlySet<string> | null = null;
  /** Its address in the SIMD kernel's memory, once it has one. */
  record = 0;
  /** The centre in its joint's frame. */
  readonly localCenter = new Vector();
  private readonly world = new Transform();
  private revision = -1;

  constructor(
    readonly name: string,
    readonly joint: Joint,
    readonly shape: Shape,
    /** In its joint's frame. */
    readonly local: Transform,
    part?: Geom,
  ) {
    this.bounds = boundsOf(shape);
    this.part = part ?? this;
    this.radius = this.bounds.radius;
    this.speeds = part?.speeds ?? new Float64Array(joint.depth + 1);
    this.accelerations = part?.accelerations ?? new Float64Array(joint.depth + 1);
    local.transformPoint(this.bounds.center, this.localCenter);
    this.children = this.bounds.children.map(
      (child) => new Geom(name, joint, child.shape, product(local, toTransform(child)), this.part),
    );
  }

  placeCenter(): void {
    this.joint.world.transformPoint(this.localCenter, this.center);
  }

  /** Its transform in the world. Most geoms are culled before it is needed, so it is worked out on demand. */
  place(): Transform {
    const { joint, world } = this;
    if (this.revision !== joint.revision) {
      this.revision = joint.revision;
      world.setProduct(joint.world, this.local);
    }
    return world;
  }
}

/** Whether a search that has to open one of two compounds opens the first. It takes the larger. */
export function opensFirst(a: Geom, b: Geom): boolean {
  return a.children.length > 0 && (b.children.length === 0 || a.radius >= b.radius);
}

/** Two parts of the robot that are checked against each other, or a part and an obstacle, or geoms within those. */
export interface GeomPair {
  a: Geom;
  b: Geom;
  /** The last joint that moves both. Null when B is an obstacle. */
  base: Joint | null;
}

/** A list of pairs that reuses its entries. */
export class PairList {
  readonly items: GeomPair[] = [];
  length = 0;

  push(a: Geom, b: Geom, base: Joint | null): void {
    if (this.length === this.items.length) this.items.push({ a, b, base });
    const pair = this.items[this.length++];
    pair.a = a;
    pair.b = b;
    pair.base = base;
  }
}
