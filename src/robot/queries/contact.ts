// What touches what in one pose. Every pair gets the cheap tests before any gets an exact one, since a pose in
// collision nearly always has some pair that a cheap test can prove.
import { type Geom, type GeomPair, opensFirst, PairList } from '../collision/geom.ts';
import type { CollisionModel } from '../collision/model.ts';
import { PairTest, Proof } from '../collision/pair-test.ts';
import type { LinkPair } from '../description.ts';
import type { Joint } from '../kinematics/joint.ts';
import type { Scope } from '../options.ts';

export class ContactSearch {
  private readonly test = new PairTest();
  private readonly near = new PairList();
  private readonly undecided = new PairList();

  constructor(private readonly model: CollisionModel) {}

  /** Whether anything touches, where the robot was last placed. */
  any(scope: Scope): boolean {
    const { near } = this;
    const { parts, obstacles } = this.model;
    this.undecided.length = 0;
    if (scope.seesObstacles && obstacles !== null) {
      obstacles.update();
      this.setMargin(scope, null);
      // Most hits are at the far end of the robot.
      for (let i = parts.length - 1; i >= 0; i--) {
        near.length = 0;
        obstacles.pushNear(parts[i], scope.obstacleMargin, near);
        if (near.length > 0 && this.screenNear()) return true;
      }
    }
    near.length = 0;
    this.pushOwnPairs(scope);
    this.test.margin = this.test.limit = scope.selfMargin;
    return this.screenNear() || this.settle(scope);
  }

  all(scope: Scope): LinkPair[] {
    const { near } = this;
    const { parts, obstacles } = this.model;
    near.length = 0;
    this.pushOwnPairs(scope);
    if (scope.seesObstacles && obstacles !== null) {
      obstacles.update();
      for (const part of parts) obstacles.pushNear(part, scope.obstacleMargin, near);
    }
    const touching = near.items.filter((pair, i) => i < near.length && this.touches(pair, scope));
    return touching.map(({ a, b }) => [a.name, b.name]);
  }

  touches({ a, b, base }: GeomPair, scope: Scope): boolean {
    this.undecided.length = 0;
    this.setMargin(scope, base);
    return this.screen(a, b, base) || this.settle(scope);
  }

  /** Lists those whose bounding spheres are within the margin. */
  private pushOwnPairs({ seesSelf, selfMargin }: Scope): void {
    const { pairs } = this.model;
    for (let i = 0; seesSelf && i < pairs.length; i++) {
      const { a, b, base } = pairs[i];
      const x = a.center.x - b.center.x;
      const y = a.center.y - b.center.y;
      const z = a.center.z - b.center.z;
      const reach = a.radius + b.radius + selfMargin;
      if (x * x + y * y + z * z <= reach * reach) this.near.push(a, b, base);
    }
  }

  private screenNear(): boolean {
    const { items, length } = this.near;
    for (let i = 0; i < length; i++) if (this.screen(items[i].a, items[i].b, items[i].base)) return true;
    return false;
  }

  private setMargin(scope: Scope, base: Joint | null): void {
    this.test.margin = this.test.limit = base === null ? scope.obstacleMargin : scope.selfMargin;
  }

  /** Returns whether the cheap tests prove a hit, and lists what they leave undecided. */
  private screen(a: Geom, b: Geom, base: Joint | null): boolean {
    const { test } = this;
    if (base !== null && a.radius > b.radius) return this.screen(b, a, base);
    let proof = test.bySphere(a, b);
    if (proof !== Proof.None) return proof === Proof.Touching;
    const opensA = opensFirst(a, b);
    const { children } = opensA ? a : b;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      child.placeCenter();
      if (this.screen(opensA ? child : a, opensA ? b : child, base)) return true;
    }
    if (children.length > 0) return false;
    proof = test.byPlanes(a, b);
    if (proof === Proof.None) this.undecided.push(a, b, base);
    return proof === Proof.Touching;
  }

  private settle(scope: Scope): boolean {
    const { items, length } = this.undecided;
    for (let i = 0; i < length; i++) {
      const { a, b, base } = items[i];
      this.setMargin(scope, base);
      if (this.test.exactly(a, b)) return true;
    }
    return false;
  }
}
