import { isList, LARGEST, readObject } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import type { Quaternion, Vec3 } from '../core/types.ts';
import { createPlaced, readCollider } from '../geometry/collider.ts';
import type { Collider, Pose, Shape } from '../geometry/shape.ts';
import { nearestName } from '../io/unknown-names.ts';
import { createSeparation } from '../query/results.ts';
import type { World } from '../scene/world.ts';
import type { Geom } from './collision/geom.ts';
import { CollisionModel, type ScreenMaker } from './collision/model.ts';
import { obstacleName } from './collision/obstacles.ts';
import type { LinkPair, RobotDescription } from './description.ts';
import { beyondLimits, type JointValues, type Slot } from './kinematics/configuration.ts';
import { product, toPose, toTransform } from './kinematics/pose.ts';
import type { Link } from './kinematics/tree.ts';
import { quote, unknownName } from './names.ts';
import {
  type AttachOptions,
  type ClearanceOptions,
  type FirstContactOptions,
  isNameList,
  type MarginOptions,
  type ProximityOptions,
  type RobotOptions,
  readOption,
  Scope,
} from './options.ts';
import { PoseBatch } from './queries/batch.ts';
import { ContactSearch } from './queries/contact.ts';
import { type Clearance, DistanceSearch, type Proximity } from './queries/distance.ts';
import { type RobotContact, Sweep } from './queries/sweep.ts';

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
  /** What looked wrong in the files or in a name, and the first value beyond the limits of each joint. */
  readonly warnings: string[] = [];
  readonly obstacles: World | undefined;
  readonly #model: CollisionModel;
  readonly #contacts: ContactSearch;
  readonly #batch: PoseBatch;
  readonly #distances: DistanceSearch;
  readonly #sweep: Sweep;
  readonly #scope = new Scope();
  readonly #held = new Map<Collider, Geom>();
  readonly #onWarning: (message: string) => void;
  readonly #warnedOf = new Set<Slot | string>();

  /** @internal */
  constructor(description: RobotDescription, options: RobotOptions = {}, makeScreen?: ScreenMaker | null) {
    const {
      base = {},
      obstacles,
      ignore = [],
      onWarning = (message) => console.warn(`osculate: ${message}`),
    } = options;
    const model = new CollisionModel(description, obstacles, ignore, makeScreen);
    const { slots } = model.tree.layout;
    this.#model = model;
    this.#contacts = new ContactSearch(model);
    this.#batch = new PoseBatch(model, this.#contacts);
    this.#distances = new DistanceSearch(model);
    this.#sweep = new Sweep(model);
    this.#onWarning = onWarning;
    this.name = description.name;
    this.joints = slots.map(({ name }) => name);
    this.limits = slots.map(({ lower, upper }) => [lower, upper]);
    this.links = [...model.tree.links.keys()];
    this.obstacles = obstacles;
    this.moveBase(base);
    this.#checkNames('ignore', ignore.flat());
  }

  /** The links that are checked against each other, sorted by name, and then the pairs with a held part. */
  get pairs(): LinkPair[] {
    return this.#model.pairNames;
  }

  /** Whether any checked pair touches, or any part touches an obstacle. */
  collides(joints: JointValues, options?: MarginOptions): boolean {
    this.#place(joints);
    return this.#contacts.any(this.#scope.read(options));
  }

  /** `collides` for one flat row of joint values after another. A row in collision gets 1. */
  collidesMany(rows: Float64Array | readonly number[], options?: MarginOptions): Uint8Array {
    const { size } = this.#model.tree.layout;
    const count = isList(rows) ? rows.length && rows.length / size : Number.NaN;
    if (!Number.isInteger(count))
      refuse('INVALID_ARGUMENT', 'rows', `a flat list, such as a Float64Array, with ${size} numbers a row`, rows);
    return this.#batch.run(rows, count, new Scope().read(options), this.#onBeyond);
  }

  /** The pairs that touch. With an obstacle, the robot's part comes first. */
  collisions(joints: JointValues, options?: MarginOptions): LinkPair[] {
    this.#place(joints);
    return this.#contacts.all(this.#scope.read(options));
  }

  /** The nearest pair, obstacles included, or in collision the deepest. */
  clearance(joints: JointValues, options?: ClearanceOptions): Clearance {
    const maxDistance = readOption(options, 'maxDistance', Number.POSITIVE_INFINITY);
    const depth = options?.depth ?? true;
    if (typeof depth !== 'boolean') refuse('INVALID_ARGUMENT', 'options.depth', 'true or false', depth);
    this.#place(joints);
    const found = this.#distances.nearest(this.#scope.read(options), maxDistance, depth);
    return found ?? { ...createSeparation(), links: [] };
  }

  /** Every pair within `maxDistance`, nearest first, with the gradient of its distance. */
  proximity(joints: JointValues, options?: ProximityOptions): Proximity[] {
    const maxDistance = readOption(options, 'maxDistance', Number.POSITIVE_INFINITY);
    this.#place(joints);
    return this.#distances.within(this.#scope.read(options), maxDistance);
  }

  /** The signed distance of each of `pairs`. */
  distances(joints: JointValues): number[] {
    this.#place(joints);
    const far = Number.POSITIVE_INFINITY;
    return this.#model.pairs.map((pair) => this.#distances.measure(pair, far)?.distance ?? far);
  }

  /** The first contact as every joint moves at a steady rate. Null is a proof that the whole move is clear. */
  firstContact(fromJoints: JointValues, toJoints: JointValues, options?: FirstContactOptions): RobotContact | null {
    this.#readMove(fromJoints, toJoints);
    return this.#sweep.firstContact(this.#scope.read(options), this.#readTolerance(options));
  }

  /** Whether `firstContact` would find something, several times sooner. False is a proof that the move is clear. */
  moveCollides(fromJoints: JointValues, toJoints: JointValues, options?: FirstContactOptions): boolean {
    this.#readMove(fromJoints, toJoints);
    return this.#sweep.collides(this.#scope.read(options), this.#readTolerance(options));
  }

  /** In the world: one collider for each link that has collision geometry, and one for each held part. */
  colliders(joints: JointValues): { name: string; shape: Shape; position: Vec3; rotation: Quaternion }[] {
    this.#place(joints);
    return this.#model.parts.map((part) => ({ name: part.name, shape: part.shape, ...toPose(part.place()) }));
  }

  /** Where a link's own frame is in the world. */
  linkPose(link: string, joints: JointValues): { position: Vec3; rotation: Quaternion } {
    const { joint, local } = this.#link(link, 'link');
    this.#place(joints);
    return toPose(product(joint.world, local));
  }

  /** Gives the root link a new pose. An omitted field stays as it was. */
  moveBase(base: Pose): void {
    const { root } = this.#model.tree;
    const { position, rotation } = readObject(base, 'base', '{ position, rotation }', 'INVALID_POSE');
    const moved = toTransform({ position, rotation }, 'base');
    const origin = position === undefined ? root.world.origin.toTuple() : moved.origin.toTuple();
    if (rotation !== undefined) root.world.copy(moved);
    root.world.origin.copyList(origin);
    root.revision++;
  }

  /** Makes a link hold a part, posed in the link's frame. Results call it by its `name`, or else "LINK:held". */
  attach(link: string, collider: Collider & { name?: string }, options: AttachOptions = {}): void {
    const holder = this.#link(link, 'link');
    readCollider(collider, 'collider', createPlaced());
    if (collider.shape.type === 'deformableMesh') {
      throw new OsculateError(
        'UNSUPPORTED',
        'collider.shape is a deformableMesh, but a held part is rigid. Use a mesh.',
      );
    }
    if (this.#held.has(collider)) {
      throw new OsculateError('INVALID_STATE', 'This collider is attached already. Detach it first, or pass a copy.');
    }
    const { touching = [] } = readObject(options, 'options', "{ touching: ['finger'] }", 'INVALID_ARGUMENT');
    if (!isNameList(touching)) refuse('INVALID_ARGUMENT', 'options.touching', 'a list of link names', touching);
    const taken = this.#ownNames();
    for (const name of touching) if (!taken.has(name)) this.#link(name, 'options.touching');
    const name = freeName(collider.name ?? `${link}:held`, taken);
    this.#held.set(collider, this.#model.hold(name, holder, collider, [link, ...touching]));
  }

  /** Lets go of the very collider that was given to `attach`. */
  detach(collider: Collider): void {
    const part = this.#held.get(collider) ?? refuse('INVALID_ARGUMENT', 'collider', 'one that is attached', collider);
    this.#held.delete(collider);
    this.#model.release(part);
  }

  /** Lets two links, held parts or obstacles touch: the pair is no longer checked. */
  allow(a: string, b: string): void {
    this.#setRule('allow', a, b);
  }

  /** Checks a pair from now on, whatever `allow`, `ignore`, `touching`, the SRDF or a joint between them has said. */
  disallow(a: string, b: string): void {
    this.#setRule('disallow', a, b);
  }

  /** @internal */
  get description(): RobotDescription {
    return this.#model.description;
  }

  /** @internal */
  warn(message: string): void {
    this.warnings.push(message);
    this.#onWarning(message);
  }

  #setRule(method: 'allow' | 'disallow', a: string, b: string): void {
    if (!isNameList([a, b])) {
      refuse('INVALID_ARGUMENT', `The arguments of ${method}`, 'two names of links, held parts or obstacles', [a, b]);
    }
    this.#model.setRule(a, b, method === 'disallow');
    this.#checkNames(method, [a, b]);
  }

  /** The rule is kept all the same, since a part or an obstacle of that name may come later. */
  #checkNames(source: string, names: string[]): void {
    if (names.length === 0) return;
    const known = this.#ownNames();
    for (const body of this.obstacles?.bodies ?? []) known.add(obstacleName(body));
    for (const name of names) {
      if (known.has(name) || this.#warnedOf.has(name)) continue;
      this.#warnedOf.add(name);
      const nearest = nearestName(name, [...known]);
      const hint = nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`;
      this.warn(`${source} names ${quote(name)}, which is no link, held part or obstacle at present.${hint}`);
    }
  }

  #ownNames(): Set<string> {
    return new Set([...this.#model.tree.links.keys(), ...this.#model.parts.map(({ name }) => name)]);
  }

  #place(joints: JointValues): void {
    const model = this.#model;
    model.tree.layout.read(joints, 'joints', model.values, this.#onBeyond);
    model.place();
  }

  #readMove(fromJoints: JointValues, toJoints: JointValues): void {
    const { layout } = this.#model.tree;
    const { from, to } = this.#sweep.move;
    layout.read(fromJoints, 'fromJoints', from, this.#onBeyond);
    layout.read(toJoints, 'toJoints', to, this.#onBeyond);
  }

  #readTolerance(options: FirstContactOptions | undefined): number {
    if (options?.tolerance === 0) refuse('INVALID_ARGUMENT', 'options.tolerance', 'more than zero', 0);
    const usual = Math.min(CONTACT_TOLERANCE * this.#model.largestRadius, LARGEST_CONTACT_TOLERANCE);
    return Math.min(readOption(options, 'tolerance', usual), LARGEST);
  }

  readonly #onBeyond = (slot: Slot, value: number): void => {
    if (this.#warnedOf.has(slot)) return;
    this.#warnedOf.add(slot);
    this.warn(beyondLimits(slot, value));
  };

  #link(name: string, argument: string): Link {
    const link = this.#model.tree.links.get(name);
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
