import type { Body, World } from '../../scene/world.ts';
import type { Collider } from '../../shapes/shape.ts';
import { sphere } from '../../shapes/sphere.ts';
import type { LinkPair } from '../description.ts';
import { type Check, type Clearance, findSeparation, toClearance, withLinks } from './check.ts';
import type { Part } from './part.ts';

/** What results call an obstacle. */
function obstacleName({ name, data, id }: Body): string {
  return name ?? [data, Object(data).name].find((label) => typeof label === 'string') ?? `obstacle ${id}`;
}

/** A part of the robot against every body of a world, but for those whose names it ignores. */
export class ObstacleCheck implements Check {
  readonly b = null;
  private readonly ball: Collider;
  private readonly filter: ((body: Body) => boolean) | undefined;

  constructor(
    readonly a: Part,
    private readonly world: World,
    ignored: ReadonlySet<string> | undefined,
  ) {
    this.ball = { shape: sphere({ radius: a.radius }), position: a.center };
    this.filter = ignored && ((body) => !ignored.has(obstacleName(body)));
  }

  ballGap(limit: number): number {
    const found = this.world.nearest(this.ball, { maxDistance: limit, filter: this.filter });
    return found ? found.distance - found.error : Number.POSITIVE_INFINITY;
  }

  hullGap(): number {
    return Number.NEGATIVE_INFINITY;
  }

  measure(limit: number, tolerance?: number): Clearance | null {
    if (limit === Number.NEGATIVE_INFINITY) return this.findContact();
    const found = this.world.nearest(this.a.collider, {
      maxDistance: Math.max(limit, 0),
      tolerance,
      filter: this.filter,
    });
    return found && withLinks(found, [this.a.name, obstacleName(found.body)]);
  }

  collect(margin: number, found: LinkPair[]): void {
    const { a, world, filter } = this;
    for (const body of world.overlapping(a.collider, { margin, filter })) found.push([a.name, obstacleName(body)]);
  }

  /** `world.nearest` would measure the depth of every obstacle that the part touches. */
  private findContact(): Clearance | null {
    const { a, world, filter } = this;
    const [body] = world.overlapping(a.collider, { filter });
    const found = body ? findSeparation(a.collider, body, Number.NEGATIVE_INFINITY, -1) : null;
    return found && toClearance(found, [a.name, obstacleName(body)]);
  }
}
