// Sweep and prune. One sweep over a large scene meets far too many boxes that are near on its axis alone, so the scene
// is first cut into columns along that axis, and crowded columns are cut again.

import { type IndexList, withRoom } from '../core/lists.ts';
import { copyBox, type PairFinder, Tag } from './boxes.ts';
import { KeySorter } from './sort.ts';
import { AxisSurvey } from './survey.ts';

/** Columns aim at this many rivals for each box, and are not worth cutting for fewer than `FEW_RIVALS`. */
const RIVALS = 2;
const FEW_RIVALS = 10;
/** The least width of a column, in mean box lengths. Narrower ones hold too many copies. */
const WIDTH = 4;
/** A column of fewer boxes is swept without a survey. */
const CROWD = 160;
/** A larger region is first cut into blocks of a quarter as many boxes, each of which fits in the cache. */
const BLOCK = 1 << 14;
/** The most strips along an axis: a strip's number takes one byte. */
const STRIPS = 256;
const DEEPEST = 12;

/** Equal strips across one axis. The outer two go on for ever. */
class Strips {
  axis = 0;
  count = 1;
  private low = Number.NaN;
  private scale = Number.NaN;

  set({ axis, low, range }: AxisSurvey, count: number): void {
    this.axis = axis;
    this.count = count;
    this.low = low;
    this.scale = count > 1 ? count / range : 0;
  }

  /** Never decreases as the coordinate grows, which is all that exactness asks of it. */
  at(coordinate: number): number {
    const place = (coordinate - this.low) * this.scale;
    return place > 0 ? (place < this.count ? place | 0 : this.count - 1) : 0;
  }
}

function mostStrips({ range, extent }: AxisSurvey): number {
  return range > 0 ? Math.max(1, Math.min(STRIPS, Math.floor(range / (WIDTH * extent)))) : 1;
}

export class Sweep implements PairFinder {
  /** A stack of regions. After each come the starts of its columns, and then the columns' tags. */
  protected stack: Int32Array = new Int32Array(0);
  /** The first and last strip of each box, on both axes. */
  private spans: Int32Array = new Int32Array(0);
  /** The far end and the cross section of each box of a column, in sweep order. */
  private sections: Float64Array = new Float64Array(0);
  /** The boxes of a large scene block by block, so that it is read from memory only in order, and their indices. */
  private copies: Float64Array = new Float64Array(0);
  private originals: Int32Array = new Int32Array(0);
  private readonly sorter = new KeySorter();
  private readonly surveys = [new AxisSurvey(0), new AxisSurvey(1), new AxisSurvey(2)];
  private readonly u = new Strips();
  private readonly v = new Strips();

  find(boxes: Float64Array, count: number, pairs: IndexList): void {
    this.stack = withRoom(this.stack, count);
    const stack = this.stack;
    for (let i = 0; i < count; i++) stack[i] = (i << Tag.Shift) | Tag.Starts;
    if (count > 1) this.solve(boxes, 0, count, count, 0, pairs);
  }

  /** Finds the pairs of one region. The stack is free from `top` on. */
  private solve(boxes: Float64Array, from: number, to: number, top: number, depth: number, pairs: IndexList): void {
    const count = to - from;
    for (const survey of this.surveys) survey.measure(boxes, this.stack, from, to);
    const axis = this.plan(count);
    const columns = this.u.count * this.v.count;
    if (columns === 1) {
      this.sweep(boxes, from, to, axis, pairs);
      return;
    }
    const first = top + columns;
    const end = this.countColumns(boxes, from, to, top);
    const copying = depth === 0 && count > BLOCK;
    if (copying) {
      this.copies = withRoom(this.copies, 6 * (end - first));
      this.originals = withRoom(this.originals, end - first);
    }
    this.fillColumns(from, to, top, copying ? boxes : null);
    const source = copying ? this.copies : boxes;
    const crowd = count > BLOCK ? CROWD : CROWD + (2 * (end - first)) / columns;
    for (let column = 0, start = first; column < columns; column++) {
      const stop = this.stack[top + column];
      const size = stop - start;
      if (size > crowd && size < count && depth < DEEPEST) this.solve(source, start, stop, end, depth + 1, pairs);
      else if (size > 1) this.sweep(source, start, stop, axis, pairs);
      start = stop;
    }
    // Copies keep the order of their originals within a block, so each pair's lower index stays first.
    for (let i = 0; copying && i < pairs.length; i++) pairs.items[i] = this.originals[pairs.items[i]];
  }

  /** Returns the axis to sweep along, and sets the strips across the other two. */
  private plan(count: number): number {
    const surveys = this.surveys;
    let axis = surveys[1].rivals < surveys[0].rivals ? 1 : 0;
    if (surveys[2].rivals < surveys[axis].rivals) axis = 2;
    const { rivals } = surveys[axis];
    const acrossU = surveys[(axis + 1) % 3];
    const acrossV = surveys[(axis + 2) % 3];
    const mostU = mostStrips(acrossU);
    const mostV = mostStrips(acrossV);
    const wanted = rivals < FEW_RIVALS ? 1 : Math.min(rivals / RIVALS, count / (count > BLOCK ? BLOCK / 4 : 24));
    const fit = (strips: number, most: number): number => Math.max(1, Math.min(most, Math.round(strips))) | 0;
    this.v.set(acrossV, fit(wanted / fit(Math.sqrt((wanted * mostU) / mostV), mostU), mostV));
    this.u.set(acrossU, fit(wanted / this.v.count, mostU));
    return axis;
  }

  /** Writes where each column will start, and returns where the last one will end. */
  private countColumns(boxes: Float64Array, from: number, to: number, top: number): number {
    const { u, v } = this;
    const columns = u.count * v.count;
    this.spans = withRoom(this.spans, to - from);
    this.stack = withRoom(this.stack, top + columns).fill(0, top, top + columns);
    const { stack, spans } = this;
    for (let i = from; i < to; i++) {
      const at = 6 * (stack[i] >> Tag.Shift);
      const firstU = u.at(boxes[at + u.axis]);
      const lastU = u.at(boxes[at + u.axis + 3]);
      const firstV = v.at(boxes[at + v.axis]);
      const lastV = v.at(boxes[at + v.axis + 3]);
      spans[i - from] = firstU | (lastU << 8) | (firstV << 16) | (lastV << 24);
      for (let stripV = firstV; stripV <= lastV; stripV++) {
        for (let stripU = firstU; stripU <= lastU; stripU++) stack[top + stripV * u.count + stripU]++;
      }
    }
    let end = top + columns;
    for (let column = top; column < top + columns; column++) {
      const size = stack[column];
      stack[column] = end;
      end += size;
    }
    this.stack = withRoom(stack, end);
    return end;
  }

  /** Deals the tags into their columns, which moves each column's start to its end. Copies `boxes`, if given. */
  private fillColumns(from: number, to: number, top: number, boxes: Float64Array | null): void {
    const { stack, spans, copies, originals } = this;
    const first = stack[top];
    const width = this.u.count;
    const laterU = ~(1 << this.u.axis);
    const laterV = ~(1 << this.v.axis);
    for (let i = from; i < to; i++) {
      const span = spans[i - from];
      const lastU = (span >> 8) & 255;
      for (let stripV = (span >> 16) & 255, rowTag = stack[i]; stripV <= span >>> 24; stripV++, rowTag &= laterV) {
        for (let stripU = span & 255, tag = rowTag; stripU <= lastU; stripU++, tag &= laterU) {
          const place = stack[top + stripV * width + stripU]++;
          stack[place] = boxes ? ((place - first) << Tag.Shift) | (tag & Tag.Starts) : tag;
          if (!boxes) continue;
          copyBox(boxes, tag >> Tag.Shift, copies, place - first);
          originals[place - first] = tag >> Tag.Shift;
        }
      }
    }
  }

  /** Sorts a column along the axis, and tests each box against those that start before it ends. */
  protected sweep(boxes: Float64Array, from: number, to: number, axis: number, pairs: IndexList): void {
    const count = to - from;
    this.sortColumn(boxes, from, count, axis);
    const { sections } = this;
    const { keys, items } = this.sorter;
    for (let i = 0; i < count; i++) {
      const end = sections[5 * i];
      const minU = sections[5 * i + 1];
      const maxU = sections[5 * i + 2];
      const minV = sections[5 * i + 3];
      const maxV = sections[5 * i + 4];
      for (let j = i + 1, at = 5 * j; keys[j] <= end; j++, at += 5) {
        const meetU = +(sections[at + 1] <= maxU) & +(minU <= sections[at + 2]);
        const meetV = +(sections[at + 3] <= maxV) & +(minV <= sections[at + 4]);
        if ((meetU & meetV) !== 0 && ((items[i] | items[j]) & Tag.Starts) === Tag.Starts) {
          pairs.pushPair(items[i] >> Tag.Shift, items[j] >> Tag.Shift);
        }
      }
    }
  }

  private sortColumn(boxes: Float64Array, from: number, count: number, axis: number): void {
    this.sorter.reserve(count + 1);
    if (this.sections.length < 5 * count) this.sections = withRoom(this.sections, 5 * count);
    const { stack, sections } = this;
    const { keys, items } = this.sorter;
    for (let i = 0; i < count; i++) {
      items[i] = stack[from + i];
      keys[i] = boxes[6 * (items[i] >> Tag.Shift) + axis];
    }
    this.sorter.sort(0, count);
    keys[count] = Number.POSITIVE_INFINITY;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    for (let i = 0; i < count; i++) {
      const at = 6 * (items[i] >> Tag.Shift);
      sections[5 * i] = boxes[at + axis + 3];
      sections[5 * i + 1] = boxes[at + u];
      sections[5 * i + 2] = boxes[at + u + 3];
      sections[5 * i + 3] = boxes[at + v];
      sections[5 * i + 4] = boxes[at + v + 3];
    }
  }
}
