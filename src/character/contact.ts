import type { Impact, Separation } from '../core/types.ts';
import { Vector } from '../math/vector.ts';
import type { Body } from '../world/body.ts';
import { toVector } from '../world/collider-view.ts';
import type { Plane } from './planes.ts';

export function toPoint({ x, y, z }: Vector, dimensions: number): number[] {
  // Adding zero turns -0 into 0.
  return dimensions === 3 ? [x + 0, y + 0, z + 0] : [x + 0, y + 0];
}

/** Where the collider meets a body. As a plane, it limits the collider's position. */
export class Contact implements Plane {
  body = null as unknown as Body;
  /** Out of the body, toward the collider. */
  readonly normal = new Vector();
  /** The collider's position. */
  readonly point = new Vector();
  readonly onCollider = new Vector();
  readonly onBody = new Vector();
  /** Of a cast, the share of its step. Of a search for the nearest body, the signed distance. */
  value = Number.NaN;
  private converged = true;
  private partA = -1;
  private partB = -1;
  private triangleA = -1;
  private triangleB = -1;

  read(answer: Impact<number[]> | Separation<number[]>, body: Body): this {
    this.body = body;
    this.normal.negate(toVector(answer.normal, this.normal));
    toVector(answer.pointA, this.onCollider);
    toVector(answer.pointB, this.onBody);
    this.value = 'time' in answer ? answer.time : answer.distance;
    this.converged = !('time' in answer) || answer.converged;
    this.partA = answer.partA;
    this.partB = answer.partB;
    this.triangleA = answer.triangleA;
    this.triangleB = answer.triangleB;
    return this;
  }

  toHit(dimensions: number): Impact<number[]> & { body: Body } {
    const { x, y, z } = this.normal;
    return {
      time: this.value,
      converged: this.converged,
      normal: dimensions === 3 ? [0 - x, 0 - y, 0 - z] : [0 - x, 0 - y],
      pointA: toPoint(this.onCollider, dimensions),
      pointB: toPoint(this.onBody, dimensions),
      partA: this.partA,
      partB: this.partB,
      triangleA: this.triangleA,
      triangleB: this.triangleB,
      body: this.body,
    };
  }
}

/** The contacts of one move. They last until the next one, which reuses them. */
export class ContactPool {
  private readonly items: Contact[] = [];
  private used = 0;

  take(): Contact {
    if (this.used === this.items.length) this.items.push(new Contact());
    return this.items[this.used++];
  }

  /** Also lets go of their bodies, and so of the world. */
  release(): void {
    while (this.used > 0) this.items[--this.used].body = null as never;
  }
}
