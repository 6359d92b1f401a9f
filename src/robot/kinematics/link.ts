import { Vector } from '../../math/vector.ts';
import type { JointDescription, JointType, RobotDescription } from '../description.ts';
import type { Layout } from './configuration.ts';
import { Placement } from './placement.ts';

/** A link of the kinematic tree, with the joint that carries it. */
export class Link {
  /** In the world, as last placed. The root's is the base pose. */
  readonly world = new Placement();
  /** How many joints lie between it and the root. */
  readonly depth: number;
  readonly type: JointType;
  readonly axis = new Vector();
  /** Where the joint's numbers start in a configuration, or -1 if it has none. */
  readonly at: number;
  private readonly multiplier: number;
  private readonly offset: number;
  private readonly origin = new Placement();
  /** What the joint adds to its origin. */
  private readonly motion = new Placement();
  /** The two directions in which a planar joint slides. */
  private readonly across = new Vector();
  private readonly along = new Vector();

  constructor(
    readonly name: string,
    readonly parent: Link | null,
    joint: JointDescription | undefined,
    layout: Layout,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    this.type = joint?.type ?? 'fixed';
    this.at = (joint && layout.slotOf(joint.mimic?.joint ?? joint.name)?.at) ?? -1;
    this.multiplier = joint?.mimic?.multiplier ?? 1;
    this.offset = joint?.mimic?.offset ?? 0;
    if (!joint) return;
    this.origin.read(joint, joint.name);
    this.axis.copyList(joint.axis);
    // The coordinate axes in their cyclic order: a joint about Z slides along X and Y, and one about X along Y and Z.
    const sizes = joint.axis.map(Math.abs);
    const next = (sizes.indexOf(Math.max(...sizes)) + 1) % 3;
    this.along.cross(this.axis, this.across.set(+(next === 0), +(next === 1), +(next === 2))).normalize();
    this.across.cross(this.along, this.axis);
  }

  /** The angle or the length of a joint with one number. */
  valueIn(values: Float64Array): number {
    return (this.at < 0 ? 0 : values[this.at]) * this.multiplier + this.offset;
  }

  /** Its parent must have been placed. */
  place(values: Float64Array): void {
    const { parent, world, origin } = this;
    if (parent === null) return;
    world.setProduct(parent.world, this.type === 'fixed' ? origin : world.setProduct(origin, this.move(values)));
  }

  private move(values: Float64Array): Placement {
    const { type, motion, axis, at, across, along } = this;
    const { position, rotation } = motion;
    if (type === 'prismatic') {
      const length = this.valueIn(values);
      position[0] = axis.x * length;
      position[1] = axis.y * length;
      position[2] = axis.z * length;
    } else if (type === 'planar') {
      position[0] = across.x * values[at] + along.x * values[at + 1];
      position[1] = across.y * values[at] + along.y * values[at + 1];
      position[2] = across.z * values[at] + along.z * values[at + 1];
      motion.setTurn(axis, values[at + 2]);
    } else if (type === 'floating') {
      for (let i = 0; i < 3; i++) position[i] = values[at + i];
      for (let i = 0; i < 4; i++) rotation[i] = values[at + 3 + i];
    } else motion.setTurn(axis, this.valueIn(values));
    return motion;
  }
}

/** By name, the root first and each after its parent. */
export function createLinks({ links, joints }: RobotDescription, layout: Layout): Map<string, Link> {
  const carriers = new Map(joints.map((joint) => [joint.child, joint]));
  const made = new Map<string, Link>();
  for (const { name } of links) {
    const joint = carriers.get(name);
    made.set(name, new Link(name, (joint && made.get(joint.parent)) ?? null, joint, layout));
  }
  return made;
}

/** The links whose joints lead from `from` to `to`, in order. Null stands for the world. */
export function jointsBetween(from: Link, to: Link | null): Link[] {
  const up: Link[] = [];
  const down: Link[] = [];
  let [near, far]: (Link | null)[] = [from, to];
  while (near !== far) {
    if (near && near.depth >= (far?.depth ?? -1)) {
      up.push(near);
      near = near.parent;
    } else if (far) {
      down.push(far);
      far = far.parent;
    }
  }
  return up.concat(down.reverse());
}
