// The batch's shapes as the flat tables of shapes.wgsl. Each is centred and scaled to unit size in float64, so that
// float32 spends its digits on the shape's own detail.

import type { Core } from '../../convex/core.ts';
import type { Shape } from '../../geometry/shape.ts';
import { BOX_SIZE, LEAF_SIZE } from '../../math/hull/field/crowd.ts';
import { CELL_SLOTS, CROWDED, type FieldTable } from '../../math/hull/field/table.ts';
import { Vector } from '../../math/vector.ts';
import type { ConvexHull } from '../../shapes/convex-hull/convex-hull.ts';
import { flatten, hullReach, type Sum } from '../../simd/terms.ts';

/** In words of four bytes, as WGSL lays the structures out. */
const SHAPE_WORDS = 8;
const TERM_WORDS = 20;
const VERTEX_WORDS = 4;

/** What the host knows of a shape that is on the device. */
export interface Resident {
  /** Its place in the table of shapes. */
  index: number;
  core: Core;
  /** The length that is 1 on the device: a bound on the core's reach from its centre, and on each sum on the way. */
  bulk: number;
  /** For a hull, also a scaled or rounded one: each vertex's index among the caller's points. */
  sources: ArrayLike<number> | null;
}

/** A growing table of words, seen both as floats and as integers. */
class Table {
  words = new Uint32Array(TERM_WORDS);
  floats = new Float32Array(this.words.buffer);
  length = 0;

  /** Returns where the new words start. */
  extend(count: number): number {
    if (this.length + count > this.words.length) {
      const full = this.words;
      this.words = new Uint32Array(2 * (this.length + count));
      this.words.set(full);
      this.floats = new Float32Array(this.words.buffer);
    }
    this.length += count;
    return this.length - count;
  }

  /** A kernel's array may not be empty. */
  get contents(): Uint32Array<ArrayBuffer> {
    return this.words.subarray(0, Math.max(this.length, TERM_WORDS));
  }
}

/** Kernels walk no tree, so each crowded cell is pointed at the run of leaves under its node, as an ordinary list. */
function listCrowds({ side, slots, boxes }: FieldTable, copy: Uint32Array): void {
  const nodeCount = boxes.length / BOX_SIZE;
  for (let slot = 0; slot < 2 * side * side * CELL_SLOTS; slot += CELL_SLOTS) {
    if (slots[slot + 2] !== CROWDED || slots[slot + 3] >= CROWDED) continue;
    let node = slots[slot] | (slots[slot + 1] << 16);
    let count = LEAF_SIZE;
    for (; 2 * node < nodeCount; node *= 2) count *= 2;
    copy.set([slots.length - (nodeCount - node) * LEAF_SIZE, 0, count], slot);
  }
}

export class Tables {
  /** Null for a shape that the kernels do not cover, or that no longer fits. */
  readonly residents: (Resident | null)[];
  private readonly shapes = new Table();
  private readonly terms = new Table();
  private readonly vertices = new Table();
  private readonly slots = new Table();
  /** The last four words of a hull's term. */
  private readonly hulls = new Map<ConvexHull, number[]>();

  constructor(
    shapes: readonly Shape[],
    private readonly mostBytes: number,
  ) {
    const distinct = new Map([...new Set(shapes)].map((shape) => [shape, this.add(shape)]));
    this.residents = shapes.map((shape) => distinct.get(shape) ?? null);
  }

  /** In the order of their bindings. */
  get contents(): Uint32Array<ArrayBuffer>[] {
    return [this.shapes, this.terms, this.vertices, this.slots].map((table) => table.contents);
  }

  private fits({ terms }: Sum): boolean {
    const cores = terms.flatMap(({ hull }) => (hull && !this.hulls.has(hull) ? [hull.core as Core] : []));
    const lengths = [
      this.shapes.length + SHAPE_WORDS,
      this.terms.length + TERM_WORDS * terms.length,
      cores.reduce((sum, { vertexCount }) => sum + VERTEX_WORDS * vertexCount, this.vertices.length),
      cores.reduce((sum, { field }) => sum + (field?.slots.length ?? 0), this.slots.length),
    ];
    return 4 * Math.max(...lengths) <= this.mostBytes;
  }

  private add(shape: Shape): Resident | null {
    const sum = flatten(shape);
    if (!sum || !this.fits(sum)) return null;
    const core = shape.core as Core;
    const offset = new Vector().subtract(sum.offset, core.center);
    const parts = [offset, ...sum.terms.flatMap(({ axes }) => axes)];
    const bulk = parts.reduce((total, { x, y, z }) => total + Math.hypot(x, y, z), 0);
    const narrow = (vector: Vector): number[] => vector.toTuple().map((length) => length && length / bulk);

    const start = this.shapes.extend(SHAPE_WORDS);
    this.shapes.floats.set(narrow(offset), start);
    this.shapes.words.set([this.terms.length / TERM_WORDS, sum.terms.length], start + 3);
    for (const { primitive, axes, hull } of sum.terms) {
      const term = this.terms.extend(TERM_WORDS);
      for (const [column, axis] of axes.entries()) this.terms.floats.set(narrow(axis), term + 4 * column);
      this.terms.words.set([primitive, ...(hull ? (this.hulls.get(hull) ?? this.addHull(hull)) : [])], term + 12);
    }
    const sources = (core.pointAlong && sum.terms[0]?.hull?.parts.hull.sources) ?? null;
    return { index: start / SHAPE_WORDS, core, bulk, sources };
  }

  private addHull(hull: ConvexHull): number[] {
    const { vertices, vertexCount, center, field } = hull.core as Core;
    const [middle, reach] = [center.toTuple(), hullReach(hull) || 1];
    const start = this.vertices.extend(VERTEX_WORDS * vertexCount);
    for (let i = 0; i < 3 * vertexCount; i++) {
      this.vertices.floats[start + VERTEX_WORDS * Math.floor(i / 3) + (i % 3)] = (vertices[i] - middle[i % 3]) / reach;
    }
    const firstSlot = this.slots.extend(field?.slots.length ?? 0);
    if (field) {
      this.slots.words.set(field.slots, firstSlot);
      listCrowds(field, this.slots.words.subarray(firstSlot));
    }
    const words = [start / VERTEX_WORDS, vertexCount, firstSlot, field?.side ?? 0];
    this.hulls.set(hull, words);
    return words;
  }
}
