import { Scratch } from '../../base/scratch.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import { Finding } from '../../shapes/engine.ts';
import { coreBounds } from '../../shapes/extent.ts';
import { setAlignedBox } from '../walk/box.ts';
import { fitter, MOST_FITTED } from '../walk/fit.ts';
import { type Hierarchy, singleBox } from '../walk/hierarchy.ts';
import { type Body, Form } from './body.ts';
import { growCore } from './leaf.ts';
import { LeafBody } from './leaf-body.ts';
import type { Stretch } from './stretch.ts';

const findings = /* @__PURE__ */ new Scratch(() => new Finding());

/** The sharp core of a convex shape, as a body of one leaf. */
export class ConvexBody extends LeafBody {
  readonly hierarchy: Hierarchy;
  readonly anchors = new Float64Array(3);
  readonly core: Core;

  constructor(whole: Core) {
    super(Form.Convex, whole.kind > Kind.Segment, whole.size, whole.reach);
    const core = growCore(whole, -whole.radius, new Core(whole.kind));
    this.core = core;
    this.envelope = (): Core => core;
    this.hierarchy = singleBox((box) => fitCore(core, box));
    core.center.store(this.anchors);
  }

  leaf(): Core {
    return this.core;
  }

  contains(point: Vector): boolean {
    return this.probe(point, 0, findings.get());
  }

  stretched(stretch: Stretch): Body {
    return new ConvexBody(stretch.applyToCore(this.core));
  }
}

function fitCore(core: Core, box: Float64Array): void {
  const [min, max] = [new Vector(), new Vector()];
  if (core.kind === Kind.Segment) {
    fitter.add(min.subtract(core.center, core.extent));
    fitter.add(max.add(core.center, core.extent));
    fitter.fit(box);
  } else if (core.vertexCount > 0 && core.vertexCount <= MOST_FITTED) {
    for (let i = 0; i < core.vertexCount; i++) fitter.add(min.load(core.vertices, 3 * i));
    fitter.fit(box);
  } else {
    coreBounds(core, new Frame(), min, max);
    setAlignedBox([...min.toTuple(), ...max.toTuple()], 0, box);
  }
}
