// A robot as plain data. Loading makes one from files; a worker or a page makes a Robot from one with no parser.
import type { Quaternion, Vec3 } from '../core/types.ts';
import type { Collider, ShapeJSON } from '../geometry/shape.ts';
import { shapeFromJSON } from '../shapes/registry.ts';

/** The names of two links, held parts or obstacles. */
export type LinkPair = [a: string, b: string];

export type JointType = 'revolute' | 'continuous' | 'prismatic' | 'fixed' | 'planar' | 'floating';

export interface JointDescription {
  name: string;
  type: JointType;
  parent: string;
  child: string;
  /** With `rotation`, the joint's frame in the parent's. */
  position: Vec3;
  rotation: Quaternion;
  /** Of unit length, in the joint's frame. */
  axis: Vec3;
  /** Null for an end that has none. */
  limits?: [lower: number | null, upper: number | null];
  /** The joint followed is never a mimic itself. */
  mimic?: { joint: string; multiplier: number; offset: number };
}

export interface LinkDescription {
  name: string;
  /** In the link's frame. */
  colliders: Collider[];
}

/** Already checked: the links form one tree, and every name is known. */
export interface RobotDescription {
  name: string;
  /** The root first, and each link after its parent. */
  links: LinkDescription[];
  joints: JointDescription[];
  /** The links that are checked against each other. */
  pairs: LinkPair[];
}

/** Opens what `JSON.stringify` made of a description. */
export function descriptionFromJSON(json: string): RobotDescription {
  const description: RobotDescription = JSON.parse(json);
  for (const collider of description.links.flatMap((link) => link.colliders)) {
    collider.shape = shapeFromJSON(collider.shape as unknown as ShapeJSON);
  }
  return description;
}

export function linksWithGeometry(links: readonly LinkDescription[]): string[] {
  return links.flatMap(({ name, colliders }) => (colliders.length > 0 ? name : []));
}

/** The links that no joint moves: the root, and those that are fixed to it. */
export function stillLinks({ links, joints }: RobotDescription): Set<string> {
  const carriers = new Map(joints.map((joint) => [joint.child, joint]));
  const still = new Set<string>();
  for (const { name } of links) {
    const joint = carriers.get(name);
    if (!joint || (joint.type === 'fixed' && still.has(joint.parent))) still.add(name);
  }
  return still;
}
