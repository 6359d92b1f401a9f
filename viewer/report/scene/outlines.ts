// Draws the outline of each place where a pair overlaps, over everything else, and the chosen one boldly.
import { Group, Vector3 } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Crossing } from '../pairs/places.ts';

const OVER_ALL = { depthTest: false, transparent: true };

export class Outlines extends Group {
  private readonly others = new LineSegments2(
    undefined,
    new LineMaterial({ ...OVER_ALL, color: '#d55e00', linewidth: 2 }),
  );
  private readonly chosen = new LineSegments2(
    undefined,
    new LineMaterial({ ...OVER_ALL, color: '#e6007e', linewidth: 4 }),
  );

  constructor() {
    super();
    this.add(this.others, this.chosen);
    this.renderOrder = 0.75;
    this.show([], 0);
  }

  show(places: Crossing[][], chosen: number): void {
    // Float32 is enough for what is near the group's own position.
    this.position.copy(places[0]?.[0]?.start ?? new Vector3());
    for (const lines of [this.others, this.chosen]) {
      const crossings = places.filter((_, i) => (i === chosen) === (lines === this.chosen)).flat();
      const ends = crossings.flatMap(({ start, end }) =>
        [start, end].flatMap((point) => point.clone().sub(this.position).toArray()),
      );
      lines.geometry.dispose();
      lines.geometry = new LineSegmentsGeometry().setPositions(ends);
      lines.visible = ends.length > 0;
    }
  }
}
