// The two measurements that the search for a gap is made of: a bound for a pair of parts, and true points near it.
import { Frame } from '../../../math/frame.ts';
import { Vector } from '../../../math/vector.ts';
import type { Core } from '../../../shapes/core.ts';
import { Finding } from '../../../shapes/engine.ts';
import { ConvexPair } from '../../../solvers/pair.ts';
import type { Body } from '../../bodies/body.ts';
import { Leaf } from '../../bodies/leaf.ts';
import { IDENTITY } from '../../walk/pair-walk.ts';
import { NodeHull } from '../node-hull.ts';
import { settle } from '../term.ts';
import type { GapQuery } from './gap.ts';
import { findNearestPoints } from './nearest.ts';
import { Region } from './region.ts';

/** What the solid is measured against: a convex shape, another solid's region, or a node of a body's hierarchy. */
export type Other = Core | Region | number;

/** A part of each side, between which the gap may be. */
export class Candidate {
  region!: Region;
  other!: Other;
  /** The least that the distance can be; in overlap, minus the cell's size, so that large cells go first. */
  key = Number.NaN;
  /** The nearest points of the two hulls, or one common point, in the solid's frame. */
  readonly here = new Vector();
  readonly there = new Vector();
  /** Where to look for a true point of the solid. */
  readonly guess = new Vector();
}

export class Gauge {
  /** The nearest true points so far. */
  readonly best = new Finding();
  /** Nothing beyond this is measured. It falls to the best distance. */
  limit = Number.NaN;
  tolerance = Number.NaN;
  private query!: GapQuery;
  private grain = Number.NaN;
  private readonly pair = new ConvexPair();
  private readonly inverse = new Frame();
  private readonly spareA = new Leaf();
  private readonly spareB = new Leaf();
  private readonly node = new NodeHull();
  private readonly coordinates = new Float64Array(3);
  private readonly mine = new Vector();
  private readonly theirs = new Vector();
  private readonly point = new Vector();

  start(query: GapQuery, grain: number, limit: number): void {
    this.query = query;
    this.grain = grain;
    this.limit = limit;
    this.best.distance = Number.POSITIVE_INFINITY;
    this.pair.frame.copy(query.frame);
    this.inverse.setRelative(query.frame, IDENTITY);
  }

  /** Fills in the rest of a candidate from its two parts. Returns false if they are beyond the limit. */
  bound(candidate: Candidate): boolean {
    const { pair } = this;
    const { region, other } = candidate;
    this.place(region.hull(this.spareA), other);
    const clearance = this.findClearance(region, other);
    if (clearance > this.limit) return false;
    const { size } = pair.a;
    candidate.key = findNearestPoints(pair, candidate.here, candidate.there);
    if (candidate.key <= this.limit) this.tighten(candidate);
    candidate.guess.copy(candidate.here);
    if (clearance > Math.max(candidate.key, 0)) region.cavity?.turnToNarrowest(candidate.guess);
    const lower = Math.max(candidate.key, clearance);
    candidate.key = lower > 0 ? lower : -size;
    return lower < Number.POSITIVE_INFINITY;
  }

  /** Looks for true points of both sides near a candidate's. */
  improve({ other, guess, there }: Candidate): void {
    const { mine, theirs } = this;
    const { regions, body } = this.query;
    const leaf = typeof other === 'number' ? ~(body as Body).hierarchy.links[other] : 0;
    if (leaf < 0 || !settle(regions[0].all, mine.copy(guess), this.grain)) return;
    if (other instanceof Region) {
      this.trySettling(there);
      this.trySettling(mine);
      return;
    }
    mine.store(this.coordinates);
    this.place(this.spareA.pointsCore(this.coordinates, 1), other);
    this.pair.limit = this.best.distance;
    if (findNearestPoints(this.pair, this.point, theirs) < Number.POSITIVE_INFINITY) this.offer(leaf);
  }

  /** A curved body that holds a region can stand for its cell, which would take many cuts to come as near. */
  private tighten(candidate: Candidate): void {
    const { pair, mine, theirs, point } = this;
    const { region, other, here, there } = candidate;
    const ofA = region.curvedHull(here);
    const ofB = other instanceof Region ? other.curvedHull(pair.frame.toLocal(there, point)) : null;
    if (ofA === null && ofB === null) return;
    pair.a = ofA ?? pair.a;
    pair.b = ofB ?? pair.b;
    const lower = findNearestPoints(pair, mine, theirs);
    if (lower < candidate.key && candidate.key > 0) return;
    candidate.key = lower;
    // Such a point may be outside its cell, and so is of no use for dividing that.
    if (lower > this.limit || (ofA && region.excess(mine) > region.grain)) return;
    if (ofB && (other as Region).excess(pair.frame.toLocal(theirs, point)) > this.grain) return;
    here.copy(mine);
    there.copy(theirs);
  }

  /** The gap that a cavity on either side proves. The pair holds the two hulls. */
  private findClearance(region: Region, other: Other): number {
    const { pair } = this;
    const ofHull = region.cavity?.clearance(pair.b, pair.frame) ?? 0;
    if (!(other instanceof Region)) return ofHull;
    const ofOther = region.cavity?.clearanceOfAll(other.all, pair.frame) ?? 0;
    return Math.max(ofHull, ofOther, other.cavity?.clearanceOfAll(region.all, this.inverse) ?? 0);
  }

  private trySettling(start: Vector): void {
    const { theirs } = this;
    const { frame, others } = this.query;
    if (!settle((others[0] as Region).all, frame.toLocal(start, theirs), this.grain)) return;
    frame.toOuter(theirs, theirs);
    this.offer(-1);
  }

  private offer(leaf: number): void {
    const { best, mine, theirs } = this;
    const distance = this.point.subtract(theirs, mine).length();
    if (distance >= best.distance) return;
    best.distance = distance;
    best.pointA.copy(mine);
    best.pointB.copy(theirs);
    best.triangleB = leaf;
    this.limit = Math.min(this.limit, distance);
  }

  private place(hull: Core, other: Other): void {
    const { pair } = this;
    pair.a = hull;
    if (other instanceof Region) pair.b = other.hull(this.spareB);
    else pair.b = typeof other === 'number' ? this.node.of(this.query.body as Body, other) : other;
    pair.limit = this.limit;
    pair.tolerance = this.tolerance;
  }
}
