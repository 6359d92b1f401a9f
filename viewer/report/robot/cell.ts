// The robot among its obstacles, measured in the page by the library itself.
import { MathUtils, Quaternion } from 'three';
import type { PagePair, PageStatus, RobotData, RobotFault } from '../../../src/cli/report/data.ts';
import { type Collider, distance, type Separation, World } from '../../../src/index.ts';
import { descriptionFromJSON } from '../../../src/robot/description.ts';
import { Layout, type Slot } from '../../../src/robot/kinematics/configuration.ts';
import { Robot } from '../../../src/robot/robot.ts';

type Part = ReturnType<Robot['colliders']>[number];

export class Cell {
  readonly slots: Slot[];
  /** The links as last posed, and after them the obstacles. */
  parts: Part[] = [];
  readonly linkCount: number;
  private readonly robot: Robot;
  private readonly world: World;
  private readonly obstacles: Part[];
  private readonly places: Map<string | undefined, number>;
  private values: number[] = [];
  private fault: RobotFault | undefined;

  constructor(private readonly data: RobotData) {
    const description = descriptionFromJSON(data.description);
    this.world = World.fromJSON(data.obstacles);
    this.obstacles = this.world.bodies.map((body) => ({ ...body, name: body.name ?? '' }));
    // The command has warned of values beyond their limits already.
    this.robot = new Robot(description, { obstacles: this.world, ignore: data.ignore, onWarning: () => {} });
    this.slots = new Layout(description.joints).slots;
    this.pose(data.start);
    this.linkCount = this.parts.length - this.obstacles.length;
    this.places = new Map(this.parts.map(({ name }, i) => [name, i]));
  }

  /** `fault` is the one that was found at these values, if any. */
  pose(values: number[], fault?: RobotFault): void {
    this.fault = fault;
    this.values = [...values];
    this.parts = [...this.robot.colliders(values), ...this.obstacles];
  }

  /** The joint values at which a fault was found. */
  valuesAt({ from, to = from, time }: RobotFault): number[] {
    const values = from.map((value, i) => MathUtils.lerp(value, to[i], time));
    for (const { at } of this.slots.filter(({ type }) => type === 'floating')) {
      const [first, last] = [from, to].map((row) => new Quaternion().fromArray(row, at + 3).normalize());
      first.slerp(last, time).toArray(values, at + 3);
    }
    return values;
  }

  measure(a: number, b: number): PagePair {
    return this.pairOf(a, b, distance(this.parts[a], this.parts[b]));
  }

  /** The pair of the pose's fault, or else the nearest or deepest. Null when nothing is checked. */
  foremost(): PagePair | null {
    if (this.fault) return this.measure(this.placeOf(this.fault.a), this.placeOf(this.fault.b));
    const found = this.robot.clearance(this.values);
    const [a, b] = found.links;
    return Number.isFinite(found.distance) ? this.pairOf(this.placeOf(a), this.placeOf(b), found) : null;
  }

  /**
   * All checked pairs of links, and each link with its nearest obstacle and any too close. The `kept` ones come first
   * and in their order, and then the nearest.
   */
  allPairs(kept: PagePair[] = []): PagePair[] {
    const own = this.robot.pairs.map(([a, b]) => [this.placeOf(a), this.placeOf(b)]);
    const outward = this.parts
      .slice(0, this.linkCount)
      .flatMap((link, a) => this.obstaclesNear(link).map((b) => [a, b]));
    const known = new Set(kept.map(({ a, b }) => `${a} ${b}`));
    const others = [...own, ...outward].filter(([a, b]) => !known.has(`${a} ${b}`)).map(([a, b]) => this.measure(a, b));
    const sorted = others.filter((pair) => Number.isFinite(pair.distance)).sort((p, q) => p.distance - q.distance);
    return [...kept.map(({ a, b }) => this.measure(a, b)), ...sorted];
  }

  private obstaclesNear(link: Collider & { name: string }): number[] {
    const ignored = new Set<string | undefined>(this.data.ignore.filter((pair) => pair.includes(link.name)).flat());
    const filter = ({ name }: { name?: string }): boolean => !ignored.has(name);
    const close = this.world.overlapping(link, { margin: this.data.clearance, filter });
    const bodies = close.length > 0 ? close : (this.world.nearest(link, { filter })?.body ?? []);
    return [bodies].flat().map(({ name }) => this.placeOf(name));
  }

  private placeOf(name: string | undefined): number {
    return this.places.get(name) as number;
  }

  private pairOf(a: number, b: number, { distance: gap, error, normal, pointA, pointB }: Separation): PagePair {
    const { touching, clearance } = this.data;
    const { fault, parts } = this;
    let status: PageStatus = gap <= clearance ? 'near' : 'clear';
    if (gap <= touching) status = gap < -touching ? 'overlapping' : 'touching';
    const figures = { distance: gap, error: Number.isFinite(error) ? error : null, normal, pointA, pointB };
    if (fault?.a === parts[a].name && fault.b === parts[b].name) status = fault.status;
    if (status === 'touching') return { a, b, status, ...figures, distance: 0 };
    if (status !== 'near' || gap <= clearance) return { a, b, status, ...figures };
    // A move is stopped just short of its fault, where the gap is still a hair wider than the clearance.
    const note = 'the move reaches the clearance here';
    return { a, b, status, ...figures, distance: clearance, error: gap - clearance + error, note };
  }
}
