// Marks the place of each listed pair on the whole model.
import { BufferGeometry, CanvasTexture, Group, Points, PointsMaterial, SRGBColorSpace, Vector3 } from 'three';
import type { PagePair, PageStatus } from '../../../src/cli/report/data.ts';
import type { Stage } from '../../shared/stage.ts';
import { STATUS_STYLES } from '../pairs/status.ts';
import { middleOf } from './dimension.ts';

/** In CSS pixels. A crowd of marks is drawn smaller, so that the model still shows. */
const [SIZE, CROWDED_SIZE] = [17, 12];
const CROWD = 60;

function textureOf({ outline, color }: (typeof STATUS_STYLES)[PageStatus]): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
  // The hint keeps this canvas off the GPU, which would stall to hand it to WebGL.
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  Object.assign(pen, { fillStyle: color, strokeStyle: 'white', lineWidth: 2.5, lineJoin: 'round' });
  pen.setTransform(2.2, 0, 0, 2.2, 2.8, 2.8);
  pen.stroke(new Path2D(outline));
  pen.fill(new Path2D(outline));
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, generateMipmaps: true });
}

export class Markers extends Group {
  private readonly byStatus = new Map<string, Points<BufferGeometry, PointsMaterial>>();
  private pairs: PagePair[] = [];

  constructor(private readonly stage: Stage) {
    super();
    for (const [rank, [status, style]] of Object.entries(STATUS_STYLES).entries()) {
      const material = new PointsMaterial({
        map: textureOf(style),
        sizeAttenuation: false,
        depthTest: false,
        transparent: true,
      });
      const layer = new Points(new BufferGeometry(), material);
      // The worst are drawn last.
      layer.renderOrder = -rank;
      this.byStatus.set(status, layer);
      this.add(layer);
    }
    this.renderOrder = 1;
    stage.scene.add(this);
  }

  mark(pairs: PagePair[]): void {
    this.pairs = pairs;
    this.position.copy(pairs.length > 0 ? middleOf(pairs[0]) : new Vector3());
    for (const [status, layer] of this.byStatus) {
      const places = pairs.filter((pair) => pair.status === status).map((pair) => middleOf(pair).sub(this.position));
      layer.geometry.dispose();
      layer.geometry = new BufferGeometry().setFromPoints(places);
      layer.material.size = pairs.length > CROWD ? CROWDED_SIZE : SIZE;
    }
    this.stage.redraw();
  }

  /** The pair whose mark is under a pointer. */
  pairAt(event: MouseEvent): PagePair | undefined {
    const { ray } = this.stage.rayAt(event);
    let [nearest, least] = [undefined as PagePair | undefined, SIZE / 2];
    for (const pair of this.visible ? this.pairs : []) {
      const place = middleOf(pair);
      const pixels = ray.distanceToPoint(place) / this.stage.pixelAt(place);
      if (pixels < least) [nearest, least] = [pair, pixels];
    }
    return nearest;
  }
}
