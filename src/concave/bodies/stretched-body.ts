import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import { Box, boxCorner, createBox } from '../walk/box.ts';
import { fitter } from '../walk/fit.ts';
import { Hierarchy } from '../walk/hierarchy.ts';
import { type Body, Form } from './body.ts';
import { growCore, Leaf } from './leaf.ts';
import { LeafBody } from './leaf-body.ts';
import type { Stretch } from './stretch.ts';

const points = /* @__PURE__ */ new Scratch(() => new Vector());

/** Any body with leaves, grown by a radius and then stretched. It is slower than a body that stretches itself. */
export class StretchedBody extends LeafBody {
  readonly hierarchy: Hierarchy;
  readonly anchors: Float64Array;
  private readonly cores = new Map<number, Core>();

  constructor(
    private readonly inner: Body,
    private readonly radius: number,
    private readonly stretch: Stretch,
  ) {
    super(Form.Leaves, inner.solid, (inner.size + radius) * stretch.most, (inner.reach + radius) * stretch.most);
    const { splitter } = inner.hierarchy;
    const innerBox = createBox();
    const corner = new Vector();
    this.outgrowsBox = inner.outgrowsBox;
    this.error = inner.error * stretch.most;
    this.anchors = stretch.applyToPoints(inner.anchors);
    this.hierarchy = new Hierarchy({
      fit(key: number, box: Float64Array): number {
        const leaf = splitter.fit(key, innerBox);
        for (let axis = 0; axis < 3; axis++) innerBox[Box.Half + axis] += radius;
        for (let i = 0; i < 8; i++) fitter.add(stretch.apply(boxCorner(innerBox, 0, i, corner), corner));
        fitter.fit(box);
        return leaf;
      },
      childKey: (key: number, second: boolean): number => splitter.childKey(key, second),
    });
  }

  leaf(leaf: number): Core {
    const known = this.cores.get(leaf);
    if (known) return known;
    const core = this.stretch.applyToCore(
      growCore(this.inner.leaf(leaf, new Leaf()), this.radius, new Core(Kind.Point)),
    );
    this.cores.set(leaf, core);
    return core;
  }

  /** Points within the radius of the boundary are left to the leaves, which hold them. */
  contains(point: Vector): boolean {
    return this.inner.contains(this.stretch.undo(point, points.get()));
  }

  override isBottomless(up: Vector): boolean {
    return this.inner.isBottomless(this.stretch.undoOnNormal(up, points.get()));
  }

  stretched(stretch: Stretch): Body {
    return new StretchedBody(this, 0, stretch);
  }

  override triangleNumber(leaf: number): number {
    return this.inner.triangleNumber(leaf);
  }
}
