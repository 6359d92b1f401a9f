// Draws a gap or a depth as on an engineering drawing: two arrows, a line and a value, the same size at any zoom.
import { ConeGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import type { PagePair } from '../../../src/cli/report/data.ts';
import { type Child, el, fill } from '../../shared/dom.ts';
import type { Stage } from '../../shared/stage.ts';

/** In CSS pixels. Arrows stand outside a span that is shorter than `roomy`, on tails that carry the label. */
const SIZES = { arrow: 13, tail: 40, roomy: 200 };

export const middleOf = ({ pointA, pointB }: PagePair): Vector3 =>
  new Vector3(...pointA).lerp(new Vector3(...pointB), 0.5);

/** Dark ink in a white halo stands out from any part and any background, light or dark. */
const PENS = [
  { color: 'white', spread: 1.6 },
  { color: '#18202c', spread: 0 },
];

export class Dimension {
  private readonly group = new Group();
  private readonly strokes: { line: Mesh; arrows: Mesh[] }[];
  private readonly label = el('div', { className: 'value' });
  private readonly anchor = new Vector3();
  private span = 0;

  constructor(private readonly stage: Stage) {
    this.strokes = PENS.map(({ color, spread }, renderOrder) => {
      const ink = new MeshBasicMaterial({ color, depthTest: false, transparent: true });
      const head = new ConeGeometry(5 + 1.5 * spread, SIZES.arrow + 3 * spread, 12).translate(
        0,
        spread / 2 - SIZES.arrow / 2,
        0,
      );
      const shaft = new CylinderGeometry(0.9 + spread, 0.9 + spread, 1, 8);
      const [line, ...arrows] = [shaft, head, head].map((shape) =>
        Object.assign(new Mesh(shape, ink), { renderOrder }),
      );
      this.group.add(line, ...arrows);
      return { line, arrows };
    });
    this.group.renderOrder = 1;
    this.group.visible = false;
    stage.scene.add(this.group);
  }

  show(middle: Vector3, direction: Vector3, span: number, text: Child[]): void {
    this.group.position.copy(middle);
    this.group.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), direction);
    this.group.visible = true;
    this.span = span;
    fill(this.label, text);
    this.stage.pin(this.label, this.anchor);
  }

  hide(): void {
    this.group.visible = false;
    this.stage.pin(this.label, null);
  }

  /** Call before each frame. */
  fitToCamera(): void {
    const { group, stage } = this;
    if (!group.visible) return;
    const pixel = stage.pixelAt(group.position);
    const half = this.span / pixel / 2;
    const isRoomy = 2 * half > SIZES.roomy;
    const back = isRoomy ? half - SIZES.arrow : half + SIZES.tail;
    const on = isRoomy ? back : back + this.labelReach();
    group.scale.setScalar(pixel);
    for (const { line, arrows } of this.strokes) {
      line.scale.y = back + on;
      line.position.y = (on - back) / 2;
      for (const [i, arrow] of arrows.entries()) {
        arrow.position.y = i === 0 ? half : -half;
        arrow.rotation.x = (i === 0) === isRoomy ? 0 : Math.PI;
      }
    }
    group.updateMatrixWorld();
    group.localToWorld(this.anchor.set(0, isRoomy ? 0 : on, 0));
  }

  /** How far along the line it is from the label's middle to its edge, in pixels. */
  private labelReach(): number {
    const { x, y } = new Vector3(0, 1, 0)
      .applyQuaternion(this.group.quaternion)
      .transformDirection(this.stage.camera.matrixWorldInverse);
    const { offsetWidth: width, offsetHeight: height } = this.label;
    // Seen end on, no length would be enough.
    return Math.min(width / Math.abs(2 * x), height / Math.abs(2 * y), width) || 0;
  }
}
