import { readObject } from '../base/checks.ts';
import { OsculateError, refuse } from '../base/errors.ts';
import type { Quaternion, Vec3 } from '../base/types.ts';
import { assemblyOfChild } from '../concave/engine.ts';
import { distance } from '../queries/distance.ts';
import { createSeparation } from '../queries/results.ts';
import type { World } from '../scene/world.ts';
import { createPlaced, readCollider } from '../shapes/collider.ts';
import type { Collider, Pose, Shape } from '../shapes/shape.ts';
import { type Clearance, withLinks } from './checks/check.ts';
import { findFirstContact, type RobotContact } from './checks/first-contact.ts';
import { Part } from './checks/part.ts';
import { type Ignored, indexIgnored, Roster } from './checks/roster.ts';
import type { LinkPair, RobotDescription } from './description.ts';
import { beyondLimits, type JointValues, Layout, type Slot } from './kinematics/configuration.ts';
import { createLinks, type Link } from './kinematics/link.ts';
import { Move } from './kinematics/move.ts';
import { unknownName } from './names.ts';
import {
  type AttachOptions,
  type ClearanceOptions,
  type FirstContactOptions,
  isNameList,
  type MarginOptions,
  type RobotOptions,
  readOption,
} from './options.ts';

/** The default tolerance of `firstContact`: a part of the largest link's radius, and a length in URDF's metres. */
const CONTACT_TOLERANCE = 1e-4;
const LARGEST_CONTACT_TOLERANCE = 5e-5;

/** A robot's collision model. It keeps no pose: every query is given the joint values. Made by `loadRobot`. */
export class Robot {
  readonly name: string;
  /** The joints that take a value, in the order of the file. Fixed and mimic joints are left out. */
  readonly joints: string[];
  /** For each of `joints`. A joint without limits has infinite ones. */
  readonly limits: [lower: number, upper: number][];
  /** All links, the root first and each after its parent. */
  readonly links: string[];
  /** What looked wrong in the files, and the first value beyond the limits of each joint. */
  readonly warnings: string[] = [];
  readonly obstacles: World | undefined;
  readonly #layout: Layout;
  readonly #values: Float64Array;
  readonly #named: Map<string, Link>;
  readonly #tree: Link[];
  readonly #ownParts: Part[];
  readonly #ownPairs: LinkPair[];
  readonly #held = new Map<Collider, { part: Part; touching: string[] }>();
  readonly #ignored: Ignored;
  readonly #onWarning: (message: string) => void;
  readonly #warnedOf = new Set<Slot>();
  #roster: Roster;

  /** @internal */
  constructor(description: RobotDescription, options: RobotOptions = {}) {
    const {
      base = {},
      obstacles,
      ignore = [],
      onWarning = (message) => console.warn(`osculate: ${message}`),
    } = options;
    this.#layout = new Layout(description.joints);
    this.#values = this.#layout.create();
    this.#named = createLinks(description, this.#layout);
    this.#tree = [...this.#named.values()];
    this.#ownParts = description.links.flatMap(({ name, colliders }) =>
      colliders.length > 0 ? new Part(name, this.#link(name, 'link'), colliders) : [],
    );
    this.#ownPairs = description.pairs;
    this.#ignored = indexIgnored(ignore);
    this.#onWarning = onWarning;
    this.name = description.name;
    this.joints = this.#layout.slots.map(({ name }) => name);
    this.limits = this.#layout.slots.map(({ lower, upper }) => [lower, upper]);
    this.links = [...this.#named.keys()];
    this.obstacles = obstacles;
    this.#roster = this.#enrol();
    this.moveBase(base);
  }

  /** The links that are checked against each other, sorted by name, and then the pairs with a held part. */
  get pairs(): LinkPair[] {
    return this.#roster.pairs;
  }

  /** Whether any checked pair touches, or any part touches an obstacle. */
  collides(joints: JointValues, options?: MarginOptions): boolean {
    return this.#collect(joints, options, 1).length > 0;
  }

  /** The pairs that touch. With an obstacle, the robot's part comes first. */
  collisions(joints: JointValues, options?: MarginOptions): LinkPair[] {
    return this.#collect(joints, options, Number.POSITIVE_INFINITY);
  }

  /** The nearest pair, obstacles included, or in collision the deepest. */
  clearance(joints: JointValues, options?: ClearanceOptions): Clearance {
    const maxDistance = readOption(options, 'maxDistance', Number.POSITIVE_INFINITY);
    const depth = options?.depth ?? true;
    if (typeof depth !== 'boolean') refuse('INVALID_ARGUMENT', 'options.depth', 'true or false', depth);
    return this.#pose(joints).nearest.run(maxDistance, depth) ?? withLinks(createSeparation(), []);
  }

  /** The signed distance of each of `pairs`. */
  distances(joints: JointValues): number[] {
    const options = { out: createSeparation() };
    return this.#pose(joints).pairChecks.map(({ a, b }) => distance(a.collider, b.collider, options).distance);
  }

  /** The first contact as every joint moves at a steady rate. Null is a proof that the whole move is clear. */
  firstContact(fromJoints: JointValues, toJoints: JointValues, options?: FirstContactOptions): RobotContact | null {
    const largest = this.#roster.parts.reduce((most, { radius }) => Math.max(most, radius), 0);
    const usual = Math.min(CONTACT_TOLERANCE * largest, LARGEST_CONTACT_TOLERANCE);
    const tolerance = readOption(options, 'tolerance', usual);
    if (options?.tolerance === 0) refuse('INVALID_ARGUMENT', 'options.tolerance', 'more than zero', 0);
    const margin = readOption(options, 'margin', 0);
    const from = this.#read(fromJoints, 'fromJoints').slice();
    const move = new Move(this.#tree, from, this.#read(toJoints, 'toJoints'));
    return findFirstContact(this.#roster.checks, move, (values) => this.#place(values), margin, tolerance);
  }

  /** In the world: one collider for each link that has collision geometry, and one for each held part. */
  colliders(joints: JointValues): { name: string; shape: Shape; position: Vec3; rotation: Quaternion }[] {
    return this.#pose(joints).parts.map(({ name, collider: { shape }, world }) => ({ name, shape, ...world.toPose() }));
  }

  /** Where a link's own frame is in the world. */
  linkPose(link: string, joints: JointValues): { position: Vec3; rotation: Quaternion } {
    const { world } = this.#link(link, 'link');
    this.#pose(joints);
    return world.toPose();
  }

  /** Gives the root link a new pose. An omitted field stays as it was. */
  moveBase(base: Pose): void {
    const { world } = this.#tree[0];
    const given = readObject(base, 'base', '{ position, rotation }', 'INVALID_POSE');
    const { position = world.position, rotation = world.rotation } = given;
    world.read({ position, rotation }, 'base');
  }

  /** Makes a link hold a part, posed in the link's frame. Results call it by its `name`, or else "LINK:held". */
  attach(link: string, collider: Collider & { name?: string }, options: AttachOptions = {}): void {
    const holder = this.#link(link, 'link');
    readCollider(collider, 'collider', createPlaced());
    assemblyOfChild(collider.shape, 'collider.shape');
    if (this.#held.has(collider)) {
      throw new OsculateError('INVALID_STATE', 'This collider is attached already. Detach it first, or pass a copy.');
    }
    const { touching = [] } = readObject(options, 'options', "{ touching: ['finger'] }", 'INVALID_ARGUMENT');
    if (!isNameList(touching)) refuse('INVALID_ARGUMENT', 'options.touching', 'a list of link names', touching);
    const taken = new Set([...this.#named.keys(), ...this.#roster.parts.map((part) => part.name)]);
    for (const name of touching) if (!taken.has(name)) this.#link(name, 'options.touching');
    const part = new Part(freeName(collider.name ?? `${link}:held`, taken), holder, [collider]);
    this.#held.set(collider, { part, touching: [link, ...touching] });
    this.#roster = this.#enrol();
  }

  /** Lets go of the very collider that was given to `attach`. */
  detach(collider: Collider): void {
    if (!this.#held.delete(collider)) refuse('INVALID_ARGUMENT', 'collider', 'one that is attached', collider);
    this.#roster = this.#enrol();
  }

  /** @internal */
  warn(message: string): void {
    this.warnings.push(message);
    this.#onWarning(message);
  }

  #enrol(): Roster {
    const parts = [...this.#ownParts];
    const pairs = [...this.#ownPairs];
    for (const { part, touching } of this.#held.values()) {
      for (const { name } of parts) if (!touching.includes(name)) pairs.push([name, part.name]);
      parts.push(part);
    }
    return new Roster(parts, pairs, this.#ignored, this.obstacles);
  }

  #collect(joints: JointValues, options: MarginOptions | undefined, enough: number): LinkPair[] {
    const margin = readOption(options, 'margin', 0);
    const { checks } = this.#pose(joints);
    const found: LinkPair[] = [];
    for (let i = 0; i < checks.length && found.length < enough; i++) checks[i].collect(margin, found);
    return found;
  }

  #pose(joints: JointValues): Roster {
    this.#place(this.#read(joints, 'joints'));
    return this.#roster;
  }

  #place(values: Float64Array): void {
    for (const link of this.#tree) link.place(values);
    for (const part of this.#roster.parts) part.place();
  }

  #read(joints: JointValues, name: string): Float64Array {
    this.#layout.read(joints, name, this.#values, this.#onBeyond);
    return this.#values;
  }

  readonly #onBeyond = (slot: Slot, value: number): void => {
    if (this.#warnedOf.has(slot)) return;
    this.#warnedOf.add(slot);
    this.warn(beyondLimits(slot, value));
  };

  #link(name: string, argument: string): Link {
    const link = this.#named.get(name);
    if (link) return link;
    if (typeof name !== 'string') refuse('INVALID_ARGUMENT', argument, 'the name of a link', name);
    throw new OsculateError('INVALID_ARGUMENT', `${argument} names ${unknownName('link', name, this.links)}`);
  }
}

function freeName(wanted: unknown, taken: Set<string>): string {
  if (typeof wanted !== 'string') refuse('INVALID_ARGUMENT', 'collider.name', 'text, or left out', wanted);
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted}#${copy}`;
  return name;
}
