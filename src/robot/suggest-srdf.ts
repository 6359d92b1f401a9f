// Which pairs of links need no checking, found by sampling, as MoveIt's Setup Assistant does.
import { readObject } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import { hypot } from '../math/elementary.ts';
import { nextTurn } from '../threads/host.ts';
import type { GeomPair } from './collision/geom.ts';
import { CollisionModel } from './collision/model.ts';
import { allPairs } from './collision/pair-rules.ts';
import { linksWithGeometry, type RobotDescription } from './description.ts';
import { type Joint, JointKind } from './kinematics/joint.ts';
import { Scope } from './options.ts';
import { ContactSearch } from './queries/contact.ts';
import { Robot } from './robot.ts';

/** Options of `suggestSrdf`. */
export interface SuggestSrdfOptions {
  /** How many random poses are tried. 20,000 by default. */
  samples?: number;
  /** A whole number. The same one gives the same text. 0 by default. */
  seed?: number;
}

export type Reason = 'Adjacent' | 'Always' | 'Never';

export interface DisabledPair {
  links: [a: string, b: string];
  reason: Reason;
}

const MOST_SAMPLES = 100_000_000;
/** A pair always collides if it does so in this share of the first few samples. The share is MoveIt's. */
const ALWAYS_SHARE = 0.95;
const ALWAYS_SAMPLES = 1000;
/** Of the largest link's radius. Samples come this near to a rare collision far more often than they hit it. */
const NEAR = 0.15;
/** How often a joint is put at each of its limits, where many of the rare collisions are. */
const AT_LIMIT = 0.05;
const SAMPLES_A_TURN = 1024;

/**
 * An SRDF that disables the pairs of links which are adjacent, rigidly joined, always in collision, or never near. It
 * starts from the URDF alone: the robot's own SRDF, obstacles and held parts play no part.
 */
export async function suggestSrdf(robot: Robot, options: SuggestSrdfOptions = {}): Promise<string> {
  if (!(robot instanceof Robot)) refuse('INVALID_ARGUMENT', 'robot', 'a robot that loadRobot made', robot);
  return writeSRDF(robot.name, await findDisabledPairs(robot.description, options));
}

export async function findDisabledPairs(
  description: RobotDescription,
  options: SuggestSrdfOptions,
): Promise<DisabledPair[]> {
  const { samples = 20_000, seed = 0 } = readObject(options, 'options', '{ samples: 20000 }', 'INVALID_ARGUMENT');
  if (!(Number.isInteger(samples) && samples >= 1 && samples <= MOST_SAMPLES)) {
    refuse('INVALID_ARGUMENT', 'options.samples', `a whole number from 1 to ${MOST_SAMPLES}`, samples);
  }
  if (!Number.isSafeInteger(seed)) refuse('INVALID_ARGUMENT', 'options.seed', 'a whole number', seed);
  const names = linksWithGeometry(description.links);
  const model = new CollisionModel({ ...description, pairs: allPairs(names) }, undefined, []);
  const { pairs } = model;
  const sampler = new Sampler(model, seed);
  const reasons = new Map<GeomPair, Reason>();
  const areAdjacent = adjacencyOf(description);
  for (const pair of pairs)
    if (pair.a.joint === pair.b.joint || areAdjacent(pair.a.name, pair.b.name)) reasons.set(pair, 'Adjacent');

  const open = (): GeomPair[] => pairs.filter((pair) => !reasons.has(pair));
  const few = Math.min(samples, ALWAYS_SAMPLES);
  const always = await sampler.survivors(open(), few, 0, false, Math.floor((1 - ALWAYS_SHARE) * few));
  for (const pair of always) reasons.set(pair, 'Always');
  const bounded = open().filter((pair) => !sampler.slidesFreely(pair));
  for (const pair of await sampler.survivors(bounded, samples, NEAR * model.largestRadius, true, 0))
    reasons.set(pair, 'Never');

  return pairs.flatMap((pair): DisabledPair | [] => {
    const reason = reasons.get(pair);
    return reason ? { links: [pair.a.name, pair.b.name], reason } : [];
  });
}

export function writeSRDF(name: string, disabled: DisabledPair[]): string {
  const attribute = (text: string): string =>
    `"${text.replace(/[&<>"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;
  const rules = disabled.map(
    ({ links: [a, b], reason }) =>
      `  <disable_collisions link1=${attribute(a)} link2=${attribute(b)} reason="${reason}"/>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<robot name=${attribute(name)}>\n${rules.join('')}</robot>\n`;
}

/** A link is adjacent to the nearest one above it with geometry, unless several moving joints lie between. */
function adjacencyOf({ links, joints }: RobotDescription): (a: string, b: string) => boolean {
  const carriers = new Map(joints.map((joint) => [joint.child, joint]));
  const solid = new Set(linksWithGeometry(links));
  const neighbourAbove = (link: string): string | undefined => {
    let moving = 0;
    for (let joint = carriers.get(link); joint; joint = carriers.get(joint.parent)) {
      if (joint.type !== 'fixed' && ++moving > 1) break;
      if (solid.has(joint.parent)) return joint.parent;
    }
    return undefined;
  };
  return (a, b) => neighbourAbove(a) === b || neighbourAbove(b) === a;
}

class Sampler {
  private readonly contacts: ContactSearch;
  private state: number;

  constructor(
    private readonly model: CollisionModel,
    seed: number,
  ) {
    this.contacts = new ContactSearch(model);
    this.state = seed | 0;
  }

  /** The pairs whose being within `margin` equals `dropsOn` in no more than `allowed` samples. */
  async survivors(
    pairs: GeomPair[],
    samples: number,
    margin: number,
    dropsOn: boolean,
    allowed: number,
  ): Promise<GeomPair[]> {
    const scope = new Scope().read({ margin });
    const strikes = new Map(pairs.map((pair) => [pair, 0]));
    for (let sample = 1; sample <= samples && strikes.size > 0; sample++) {
      this.placeAtRandom();
      for (const [pair, count] of strikes) {
        if (this.contacts.touches(pair, scope) !== dropsOn) continue;
        if (count < allowed) strikes.set(pair, count + 1);
        else strikes.delete(pair);
      }
      if (sample % SAMPLES_A_TURN === 0) await nextTurn();
    }
    return [...strikes.keys()];
  }

  /** Whether a joint between the two slides without limit, so that no samples could cover its range. */
  slidesFreely({ a, b, base }: GeomPair): boolean {
    const { slots } = this.model.tree.layout;
    const isFree = (joint: Joint): boolean => {
      if (joint === base || joint.parent === null) return false;
      const slot = slots.find(({ at }) => at === joint.at);
      return (
        (joint.kind === JointKind.Prismatic && !(slot && Number.isFinite(slot.upper - slot.lower))) ||
        isFree(joint.parent)
      );
    };
    return isFree(a.joint) || isFree(b.joint);
  }

  private placeAtRandom(): void {
    const { model } = this;
    const { values } = model;
    for (const { type, at, size, lower, upper } of model.tree.layout.slots) {
      const from = Number.isFinite(lower) ? lower : Math.min(upper, Math.PI) - 2 * Math.PI;
      const to = Number.isFinite(upper) ? upper : from + 2 * Math.PI;
      for (let i = at; i < at + size; i++) {
        const share = (this.random() - AT_LIMIT) / (1 - 2 * AT_LIMIT);
        values[i] = from + (to - from) * Math.min(Math.max(share, 0), 1);
      }
      if (type !== 'floating') continue;
      const length = hypot(values[at + 3], values[at + 4], values[at + 5], values[at + 6]);
      for (let i = at + 3; i < at + 7; i++) values[i] /= length;
    }
    model.place();
  }

  /** From 0 to 1: a Weyl sequence through MurmurHash3's finalizer. */
  private random(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}
