import { OsculateError } from '../../core/errors.ts';
import { type Collider, compound, type World } from '../../index.ts';
import type { LinkPair, RobotDescription } from '../description.ts';
import { commonAncestor } from '../kinematics/joint.ts';
import { product, toTransform } from '../kinematics/pose.ts';
import { KinematicTree, type Link } from '../kinematics/tree.ts';
import { Geom, type GeomPair } from './geom.ts';
import { Obstacles } from './obstacles.ts';
import { allPairs, PairRules } from './pair-rules.ts';

/** Runs the cheap tests on several poses at once. Pages and workers that make a robot from plain data go without. */
export interface Screen {
  /** Room for `MOST_ROWS` configurations, one after another. */
  readonly rows: Float64Array;
  /** After `run`, for each pair: a bit for each row in which it is not proved apart. */
  readonly undecided: Int32Array;
  /** Catches up with the obstacles. Returns false if it cannot take them, or a margin this wide. */
  update(margin: number): boolean;
  /** The pair touches within `margin`, and is apart beyond `limit`. */
  setPair(index: number, pair: GeomPair, margin: number, limit: number): void;
  /** Returns a bit for each row that is proved to collide. With `stopsAtHit` it may leave the other rows untested. */
  run(rowCount: number, pairCount: number, stopsAtHit: boolean): number;
}

/** A screen serves for as long as the model's parts stay the same. Null if there is no memory for one. */
export type ScreenMaker = (model: CollisionModel) => Screen | null;

/** Setting a screen up takes about as long as loading the meshes. A caller who has asked about this many poses is likely to go on. */
const POSES_WORTH_A_SCREEN = 128;

/** The parts of a robot, its obstacles, and which are checked against which. The queries share it. */
export class CollisionModel {
  readonly tree: KinematicTree;
  readonly obstacles: Obstacles | null;
  /** The configuration that `place` puts the robot in. */
  readonly values: Float64Array;
  /** The links that have geometry, and then the held parts. */
  parts: readonly Geom[] = [];
  /** The robot's own pairs that are checked. The list is replaced whenever a part or a rule changes. */
  pairs: readonly GeomPair[] = [];
  pairNames: LinkPair[] = [];
  largestRadius = 0;
  private readonly linkParts: Geom[];
  /** Each with the names of the parts that it may touch. */
  private readonly held = new Map<Geom, readonly string[]>();
  private readonly described: PairRules;
  private readonly rules: PairRules;
  private screen: Screen | null = null;
  private posesUnscreened = 0;

  constructor(
    readonly description: RobotDescription,
    world: World | undefined,
    ignore: readonly (readonly string[])[],
    private readonly makeScreen: ScreenMaker | null = null,
  ) {
    this.tree = new KinematicTree(description);
    this.values = this.tree.layout.create();
    this.obstacles = world ? new Obstacles(world) : null;
    this.linkParts = description.links.flatMap(({ name, colliders }) =>
      colliders.length > 0 ? createPart(name, this.tree.links.get(name) as Link, colliders) : [],
    );
    this.described = new PairRules(description.pairs);
    this.rules = new PairRules(ignore, false);
    this.listPairs();
    // A robot among obstacles is there to be planned for, and a planner's first question should not wait for this.
    if (world) this.screenFor(POSES_WORTH_A_SCREEN, 0);
  }

  place(): void {
    this.tree.place(this.values);
    this.placeParts();
  }

  placeParts(): void {
    const { parts } = this;
    for (let i = 0; i < parts.length; i++) parts[i].placeCenter();
  }

  /** Null until enough poses have been asked about, these included, to repay one. */
  screenFor(poses: number, margin: number): Screen | null {
    if (this.posesUnscreened < POSES_WORTH_A_SCREEN) {
      this.posesUnscreened += poses;
      if (this.posesUnscreened >= POSES_WORTH_A_SCREEN) this.screen = this.makeScreen?.(this) ?? null;
    }
    return this.screen?.update(margin) ? this.screen : null;
  }

  hold(name: string, link: Link, collider: Collider, touching: readonly string[]): Geom {
    const part = createPart(name, link, [collider]);
    this.held.set(part, touching);
    this.listPairs();
    return part;
  }

  release(part: Geom): void {
    this.held.delete(part);
    this.listPairs();
  }

  /** Overrules the files, and a held part's `touching`. */
  setRule(a: string, b: string, isChecked: boolean): void {
    this.rules.set(a, b, isChecked);
    this.listPairs();
  }

  private listPairs(): void {
    const { rules, described } = this;
    const parts = [...this.linkParts];
    const names = allPairs(parts.map(({ name }) => name)).filter(([a, b]) => rules.get(a, b) ?? described.get(a, b));
    for (const [part, touching] of this.held) {
      for (const { name } of parts) {
        if (rules.get(name, part.name) ?? !touching.includes(name)) names.push([name, part.name]);
      }
      parts.push(part);
    }
    for (const part of parts) {
      const allowed = rules.allowedWith(part.name);
      part.allowed = allowed.length > 0 ? new Set(allowed) : null;
    }
    const named = new Map(parts.map((part) => [part.name, part]));
    if (parts.length !== this.parts.length) {
      this.screen = null;
      this.posesUnscreened = 0;
    }
    this.parts = parts;
    this.pairNames = names;
    this.pairs = names.map((pair) => {
      const [a, b] = pair.map((name) => named.get(name) as Geom);
      return { a, b, base: commonAncestor(a.joint, b.joint) };
    });
    this.largestRadius = parts.reduce((most, { radius }) => Math.max(most, radius), 0);
  }
}

function createPart(name: string, { joint, local }: Link, colliders: readonly Collider[]): Geom {
  const whole = colliders.length === 1 ? colliders[0] : { shape: compound({ children: colliders }) };
  const part = new Geom(name, joint, whole.shape, product(local, toTransform(whole, 'collider')));
  if (part.bounds.isBounded) return part;
  throw new OsculateError('UNSUPPORTED', `A robot cannot carry this ${whole.shape.type}, which has no end. Use a box.`);
}
