// Many poses at once. The screen, where there is one, leaves only a few pairs of a few poses to the exact tests.
import { closestPoint } from '../../index.ts';
import { Vector } from '../../math/vector.ts';
import { MOST_ROWS } from '../../simd/kernels/robot/layout.ts';
import type { Geom, GeomPair } from '../collision/geom.ts';
import type { CollisionModel, Screen } from '../collision/model.ts';
import type { BeyondLimits } from '../kinematics/configuration.ts';
import { JointKind } from '../kinematics/joint.ts';
import type { Scope } from '../options.ts';
import type { ContactSearch } from './contact.ts';

/** Fewer do not repay listing the pairs for the screen. */
const FEWEST_ROWS = 4;

/** With a lower bound on the pair's gap in any pose. */
interface Candidate extends GeomPair {
  leastGap: number;
}

export class PoseBatch {
  private listed: { pairs: unknown; obstacles: unknown; rootRevision: number; candidates: Candidate[] } | null = null;

  constructor(
    private readonly model: CollisionModel,
    private readonly contacts: ContactSearch,
  ) {}

  run(rows: ArrayLike<number>, count: number, scope: Scope, onBeyond: BeyondLimits): Uint8Array {
    const { model } = this;
    const { values } = model;
    const { layout } = model.tree;
    const hits = new Uint8Array(count);
    const screen = count < FEWEST_ROWS ? null : model.screenFor(count, scope.selfMargin + scope.obstacleMargin);
    if (screen === null) {
      for (let row = 0; row < count; row++) {
        layout.readRows(rows, row, 1, values, onBeyond);
        model.place();
        hits[row] = +this.contacts.any(scope);
      }
      return hits;
    }
    const pairs = this.choosePairs(screen, scope);
    for (let first = 0; first < count; first += MOST_ROWS) {
      const some = Math.min(MOST_ROWS, count - first);
      layout.readRows(rows, first, some, screen.rows, onBeyond);
      this.settle(screen, pairs, scope, hits, first, some);
    }
    return hits;
  }

  /** Answers the rows that the screen holds, which are `count` from `first` on. */
  private settle(
    screen: Screen,
    pairs: GeomPair[],
    scope: Scope,
    hits: Uint8Array,
    first: number,
    count: number,
  ): void {
    const { model, contacts } = this;
    const { values } = model;
    const { rows, undecided } = screen;
    const proved = screen.run(count, pairs.length, false);
    const open: number[] = [];
    for (let i = 0; i < pairs.length; i++) if ((undecided[i] & ~proved) !== 0) open.push(i);
    for (let row = 0; row < count; row++) {
      let isHit = ((proved >> row) & 1) === 1;
      let isPlaced = false;
      for (let i = open.length - 1; i >= 0 && !isHit; i--) {
        if (((undecided[open[i]] >> row) & 1) === 0) continue;
        if (!isPlaced) {
          for (let k = 0; k < values.length; k++) values[k] = rows[row * values.length + k];
          model.place();
          isPlaced = true;
        }
        isHit = contacts.touches(pairs[open[i]], scope);
      }
      hits[first + row] = +isHit;
    }
  }

  private choosePairs(screen: Screen, scope: Scope): GeomPair[] {
    const chosen = this.candidates().filter(({ base, leastGap }) =>
      base === null ? scope.seesObstacles && leastGap <= scope.obstacleMargin : scope.seesSelf,
    );
    for (let i = 0; i < chosen.length; i++) {
      const margin = chosen[i].base === null ? scope.obstacleMargin : scope.selfMargin;
      screen.setPair(i, chosen[i], margin, margin);
    }
    return chosen;
  }

  private candidates(): Candidate[] {
    const { pairs, parts, tree } = this.model;
    const obstacles = this.model.obstacles?.geoms;
    const { listed } = this;
    const rootRevision = tree.root.revision;
    if (listed?.pairs === pairs && listed.obstacles === obstacles && listed.rootRevision === rootRevision)
      return listed.candidates;
    const candidates = pairs.map(({ a, b, base }): Candidate => ({ a, b, base, leastGap: 0 }));
    for (const a of parts) {
      for (const b of obstacles ?? [])
        if (!a.allowed?.has(b.name)) candidates.push({ a, b, base: null, leastGap: leastGap(a, b) });
    }
    this.listed = { pairs, obstacles, rootRevision, candidates };
    return candidates;
  }
}

/** A part stays within a sphere about the first joint above it, unless some joint slides. */
function leastGap(part: Geom, obstacle: Geom): number {
  const center = new Vector().copy(part.localCenter);
  let { joint, radius } = part;
  for (; joint.parent !== null; joint = joint.parent) {
    if (joint.kind === JointKind.Prismatic) return 0;
    radius += center.length();
    center.copy(joint.origin.origin);
  }
  obstacle.place().inverseTransformPoint(joint.world.transformPoint(center, center), center);
  const { distance, error } = closestPoint({ shape: obstacle.shape }, center.toTuple());
  return distance - error - 1.001 * radius;
}
