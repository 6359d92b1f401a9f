// A curved shape is drawn with a coarse mesh, which would show a gap where there is a shallow overlap. So the parts of
// a picked pair are meshed again, finely enough for their distance.
import { Vector3 } from 'three';
import type { Drawing } from '../../../src/cli/report/data.ts';
import { trianglesOf } from '../../../src/cli/report/model.ts';
import {
  convexHull,
  type Mesh,
  mesh,
  OsculateError,
  type Shape,
  shapeFromJSON,
  support,
  toMesh,
} from '../../../src/index.ts';

/** Meshes get four times as fine at a time, until they have this many triangles. */
const ENOUGH_TRIANGLES = 12_000;
/** The coarsest and the finest, as shares of the shape's radius. */
const [COARSEST, FINEST] = [1e-3, 1e-7];

/** Rings of directions round the normal, each this much narrower than the last. */
const FAN = { rings: 22, spokes: 32, widest: 0.25, ratio: Math.SQRT1_2 };

/** The shape behind a drawing, and its finer meshes. Instances share one. */
export class Detail {
  private meshMade: Mesh | undefined;
  private shapeMade: Shape | undefined;
  private readonly levels: Mesh[] = [];

  constructor(
    private readonly drawing: Drawing,
    private readonly radius: number,
  ) {}

  /** The drawing's own triangles. */
  get mesh(): Mesh {
    const { vertices, indices, center, solid } = this.drawing;
    this.meshMade ??= mesh({ vertices: Float64Array.from(vertices, (x, i) => x + center[i % 3]), indices, solid });
    return this.meshMade;
  }

  /** Null for a part that could not be drawn. */
  get shape(): Shape | null {
    const { exact, indices } = this.drawing;
    if (indices.length === 0) return null;
    this.shapeMade ??= exact ? shapeFromJSON(JSON.parse(exact)) : this.mesh;
    return this.shapeMade;
  }

  /** A drawing that is within `tolerance` of the shape, at least where that faces `direction`, if one can be had. */
  within(tolerance: number, direction: Vector3): Drawing {
    const { drawing, radius } = this;
    if (!drawing.exact || drawing.endless || tolerance > COARSEST * radius) return drawing;
    const shape = this.shape as Shape;
    try {
      for (let level = 0, reached = COARSEST * radius; ; level++, reached /= 4) {
        this.levels[level] ??= toMesh(shape, { tolerance: reached });
        const found = this.levels[level];
        const isFlat = level > 0 && found.indices.length === this.levels[level - 1].indices.length;
        if (isFlat || reached <= Math.max(tolerance, FINEST * radius)) return this.drawingOf(found);
        if (found.indices.length / 3 >= ENOUGH_TRIANGLES)
          return this.drawingOf(shape.core ? withFan(shape, found, direction) : found);
      }
    } catch (error) {
      if (!(error instanceof OsculateError)) throw error;
      return this.levels.length > 0 ? this.drawingOf(this.levels[this.levels.length - 1]) : drawing;
    }
  }

  private drawingOf(found: Mesh): Drawing {
    return { ...this.drawing, exact: undefined, ...trianglesOf(found, this.drawing.center) };
  }
}

/** A convex shape's mesh with more points of its surface, which lie ever closer together towards `direction`. */
function withFan(shape: Shape, coarse: Mesh, direction: Vector3): Mesh {
  const across = new Vector3(direction.y - direction.z, direction.z - direction.x, direction.x - direction.y);
  if (across.lengthSq() < 0.1) across.set(direction.y, -direction.x, 0);
  const points = [...coarse.vertices, ...support({ shape }, direction.toArray())];
  for (let ring = 0, slope = FAN.widest; ring < FAN.rings; ring++, slope *= FAN.ratio) {
    for (let spoke = 0; spoke < FAN.spokes; spoke++) {
      const lean = across
        .clone()
        .setLength(slope)
        .applyAxisAngle(direction, (2 * Math.PI * spoke) / FAN.spokes);
      points.push(...support({ shape }, lean.add(direction).toArray()));
    }
  }
  return toMesh(convexHull({ points }));
}
