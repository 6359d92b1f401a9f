import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { JointDescription, RobotDescription } from '../description.ts';
import { Layout } from './configuration.ts';
import { Joint, JointKind } from './joint.ts';
import { columnsOf, product, rotationFromAxes, toTransform } from './pose.ts';

/** A link's frame, as seen from the last moving joint above it. */
export interface Link {
  readonly joint: Joint;
  readonly local: Transform;
}

/** The kinematic tree. Planar and floating joints become chains of simpler ones. */
export class KinematicTree {
  readonly layout: Layout;
  /** Its `world` is the pose of the base. */
  readonly root = new Joint();
  /** All but the root, each after its parent. */
  readonly joints: Joint[] = [];
  /** By name, the root first and each after its parent. */
  readonly links = new Map<string, Link>();

  constructor({ links, joints }: RobotDescription) {
    this.layout = new Layout(joints);
    const carriers = new Map(joints.map((joint) => [joint.child, joint]));
    for (const { name } of links) {
      const joint = carriers.get(name);
      this.links.set(name, joint ? this.addJoint(joint) : { joint: this.root, local: new Transform() });
    }
  }

  place(values: Float64Array): void {
    const { joints } = this;
    for (let i = 0; i < joints.length; i++) {
      const joint = joints[i];
      joint.place(values, (joint.parent as Joint).world, joint.world);
      joint.revision++;
    }
  }

  private addJoint(description: JointDescription): Link {
    const { name, type, parent, mimic } = description;
    const above = this.links.get(parent) as Link;
    let link: Link = { joint: above.joint, local: product(above.local, toTransform(description)) };
    if (type === 'fixed') return link;

    const axis = new Vector().copyList(description.axis);
    const slot = this.layout.slotOf(mimic?.joint ?? name);
    let at = slot?.at ?? 0;
    const add = (kind: JointKind, direction: Vector): void => {
      const aligned = alignZ(direction);
      const joint = new Joint(kind, link.joint, product(link.local, aligned), at++, mimic?.multiplier, mimic?.offset);
      const local = new Transform().setRelative(aligned, new Transform());
      if (slot) this.joints.push(joint);
      // A joint that mimics a fixed one stays at its offset.
      else joint.carryInto(link.joint, new Float64Array(1), local, local);
      link = { joint: slot ? joint : link.joint, local };
    };
    const [x, y, z] = columnsOf(type === 'planar' ? alignZ(axis) : new Transform());
    if (type === 'planar') for (const direction of [x, y]) add(JointKind.Prismatic, direction);
    if (type === 'floating') for (const direction of [x, y, z]) add(JointKind.Prismatic, direction);
    if (type === 'floating') add(JointKind.Spherical, z);
    else add(type === 'prismatic' ? JointKind.Prismatic : JointKind.Revolute, axis);
    return link;
  }
}

/** A rotation that takes Z to a unit vector. X and Y follow in cyclic order: where Z goes to X, they go to Y and Z. */
function alignZ(z: Vector): Transform {
  const sizes = z.toTuple().map(Math.abs);
  const next = (sizes.indexOf(Math.max(...sizes)) + 1) % 3;
  const x = new Vector(+(next === 0), +(next === 1), +(next === 2));
  return rotationFromAxes(z, x);
}
