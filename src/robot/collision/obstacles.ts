// The bodies of a world as geoms, and the search for those near a part of the robot.

import { readPose } from '../../geometry/collider.ts';
import { type Body, bounds, sphere, type World } from '../../index.ts';
import { Transform } from '../../math/transform.ts';
import { Joint } from '../kinematics/joint.ts';
import { Geom, type PairList } from './geom.ts';
import { SlabIndex } from './slab-index.ts';

/** An index costs time in proportion to the bodies. Beyond this many, the world's own BVH is quicker. */
const MOST_INDEXED = 2048;
const POINT = sphere({ radius: 0 });

/** What results call an obstacle. */
export function obstacleName({ name, data, id }: Body): string {
  return name ?? [data, Object(data).name].find((label) => typeof label === 'string') ?? `obstacle ${id}`;
}

export class Obstacles {
  /** All of them, in the order that they were added, while there is an index. */
  geoms: Geom[] = [];
  private index: SlabIndex | null = null;
  private revision = Number.NaN;
  /** Since the world last changed. An index is built once it would have paid for itself. */
  private searches = 0;
  private readonly made = new WeakMap<Body, Geom>();

  constructor(readonly world: World) {}

  /** Call at the start of each query. Returns whether there is an index, which `searches` more would be worth. */
  update(searches = 0): boolean {
    const { world } = this;
    const { revision } = world;
    if (revision !== this.revision) {
      this.revision = revision;
      this.index = null;
      this.geoms = [];
      this.searches = 0;
    }
    if (this.index === null && this.searches + searches >= 2 * world.size && world.size <= MOST_INDEXED) {
      const bodies = world.bodies.filter(isSolid);
      this.geoms = bodies.map((body) => this.geomOf(body));
      this.index = new SlabIndex(bodies.map((body) => bounds(body)));
    }
    return this.index !== null;
  }

  /** Pairs a part with every obstacle that may be within `margin` of it, in the order that they were added. */
  pushNear(part: Geom, margin: number, out: PairList): void {
    const { index, geoms } = this;
    if (index === null) {
      this.searchWorld(part, margin, out);
      return;
    }
    const { allowed } = part;
    index.reach = part.radius + margin;
    const count = index.search(part.center);
    for (let i = 0; i < count; i++) {
      const obstacle = geoms[index.found[i]];
      if (allowed === null || !allowed.has(obstacle.name)) out.push(part, obstacle, null);
    }
  }

  private searchWorld(part: Geom, margin: number, out: PairList): void {
    this.searches++;
    const center = { shape: POINT, position: part.center.toTuple() };
    for (const body of this.world.overlapping(center, { margin: part.radius + margin, filter: isSolid })) {
      const obstacle = this.geomOf(body);
      if (!part.allowed?.has(obstacle.name)) out.push(part, obstacle, null);
    }
  }

  private geomOf(body: Body): Geom {
    let geom = this.made.get(body);
    const isCurrent = geom?.joint.revision === this.revision;
    if (geom && isCurrent) return geom;
    const name = obstacleName(body);
    if (geom?.shape !== body.shape || geom.name !== name || body.shape.type === 'deformableMesh') {
      geom = new Geom(name, new Joint(), body.shape, new Transform());
      this.made.set(body, geom);
    }
    readPose(body, 'body', geom.joint.world);
    geom.joint.revision = this.revision;
    geom.placeCenter();
    return geom;
  }
}

/** A sensor stops nothing. */
function isSolid(body: Body): boolean {
  return !(body as { sensor?: boolean }).sensor;
}
