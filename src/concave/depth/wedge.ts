import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { Box, createBox } from '../walk/box.ts';
import { Cell, Plane } from './cell.ts';
import { findOutward, Mitres } from './mitres.ts';
import { findShield } from './shield.ts';
import type { Side } from './side.ts';

// Filled and read within one call, so they need no nesting.
const outward = /* @__PURE__ */ new Vector();
const offset = /* @__PURE__ */ new Vector();
const box = /* @__PURE__ */ createBox();

/**
 * The points of a solid, down to some depth, that are nearest to one of its triangles: the prism behind it, with each
 * side mitred to halve the angle with the face across it. For a surface, just the triangle.
 */
export class Wedge {
  /** Which triangle this is of, and in which sweep; -1 for none. */
  leaf = -1;
  sweep = -1;
  /** Prepared, and in the frame of the search. */
  readonly triangle = new Triangle();
  /** How far points may be beside the triangle, for each unit of depth. */
  spread = Number.NaN;
  /** The most that a point's distance from the triangle can be, for each unit of its distance from the plane. */
  stretch = Number.NaN;
  depth = Number.NaN;
  /** The face's plane, the three mitres, and the two ends along the longest edge. */
  private readonly planes = Array.from({ length: 6 }, () => new Plane());
  private readonly mitres = new Mitres();
  private readonly region = new Cell();
  private shaped = false;
  private side!: Side;

  /** Does only what quick tests need; the planes follow when they are asked for. */
  set(side: Side, leaf: number, level: number): void {
    const { triangle, mitres } = this;
    const body = side.body as TriangleBody;
    this.side = side;
    this.leaf = leaf;
    this.shaped = false;
    this.depth = body.solid ? level : 0;
    body.triangle(leaf, triangle);
    triangle.prepare();
    if (body.solid && triangle.hasArea) mitres.find(body, leaf, triangle);
    else mitres.clear();
    this.spread = mitres.spread;
    this.stretch = Math.sqrt(1 + this.spread * this.spread);
    triangle.place(side.frame);
    triangle.prepare();
  }

  get cell(): Cell {
    if (!this.shaped) this.shape();
    return this.region;
  }

  /** Cuts a cell down to this wedge, but for its depth. Returns whether anything is left. */
  clip(cell: Cell): boolean {
    if (!this.shaped) this.shape();
    for (let i = 0; i < (this.spread > 0 ? 6 : 4); i++) if (!cell.clip(this.planes[i])) return false;
    return true;
  }

  private shape(): void {
    const { triangle, planes, region } = this;
    const { leans } = this.mitres;
    const { corners, normal } = triangle;
    const body = this.side.body as TriangleBody;
    this.shaped = true;
    planes[0].normal.copy(normal);
    planes[0].through(triangle.a);
    let longest = 0;
    for (let i = 0, most = 0; i < 3; i++) {
      const length = offset.subtract(corners[(i + 1) % 3], corners[i]).length();
      findOutward(triangle, i, outward);
      const lean = leans[i] < 0 ? findShield(body, this.leaf, i, leans[i], this.depth) : leans[i];
      planes[i + 1].normal.addScaled(outward, normal, lean);
      planes[i + 1].through(corners[i]);
      if (length > most) longest = i;
      most = Math.max(most, length);
    }
    this.fitBox(corners[longest], corners[(longest + 1) % 3], corners[(longest + 2) % 3]);
    region.setBox(box);
    for (let i = 1; i <= 3; i++) region.clip(planes[i]);
  }

  /** Mitres meet far out at a sharp corner, where no point is near the triangle; the box and its ends cut that off. */
  private fitBox(from: Vector, to: Vector, apex: Vector): void {
    const { planes, depth } = this;
    const { normal } = this.triangle;
    const margin = depth * Math.min(this.spread, 1);
    const along = planes[4].normal.subtract(to, from);
    box[Box.Half] = along.length() / 2 + margin;
    along.normalize();
    planes[4].through(to).offset += margin;
    planes[5].normal.negate(along);
    planes[5].through(from).offset += margin;
    const width = offset.subtract(apex, from).dot(outward.cross(normal, along));
    box[Box.Half + 1] = width / 2 + margin;
    box[Box.Half + 2] = depth / 2;
    offset.scale(offset.add(from, to), 0.5).addScaled(offset, outward, width / 2);
    offset.addScaled(offset, normal, -depth / 2).store(box, Box.Center);
    along.store(box, Box.U);
    outward.store(box, Box.V);
    normal.store(box, Box.W);
  }
}
