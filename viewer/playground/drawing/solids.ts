import { DoubleSide, Group, LineBasicMaterial, LineSegments, Mesh, MeshLambertMaterial } from 'three';
import type { Placed } from '../library.ts';
import { type Surface, surfaceOf } from './outline.ts';

/** One see-through shape. */
class Solid extends Group {
  private readonly faces = new Mesh(
    undefined,
    new MeshLambertMaterial({ transparent: true, depthWrite: false, side: DoubleSide }),
  );
  private readonly creases = new LineSegments(undefined, new LineBasicMaterial({ transparent: true }));
  private surface: Surface | null = null;

  constructor() {
    super();
    this.add(this.faces, this.creases);
  }

  show({ shape, position, rotation }: Placed, color: string, opacity: number): void {
    const surface = surfaceOf(shape);
    if (surface !== this.surface) {
      this.faces.geometry.dispose();
      this.creases.geometry.dispose();
      [this.surface, this.faces.geometry, this.creases.geometry] = [surface, surface.faces, surface.creases];
    }
    this.position.copy(position);
    this.quaternion.copy(rotation);
    // Half of the colour glows, since shadows seen through each other turn to mud.
    this.faces.material.setValues({ color, emissive: color, emissiveIntensity: 0.5, opacity });
    this.faces.material.color.multiplyScalar(0.6);
    this.creases.material.setValues({ color, opacity: Math.min(1, 2.5 * opacity) });
    this.creases.material.color.multiplyScalar(0.55);
  }
}

/** The 3D part of a picture, which is listed anew for each frame. */
export class Solids extends Group {
  private readonly pool: Solid[] = [];

  addShape(placed: Placed, color: string, opacity: number): void {
    const solid = this.pool.find(({ parent }) => parent === null) ?? new Solid();
    if (!this.pool.includes(solid)) this.pool.push(solid);
    solid.show(placed, color, opacity);
    this.add(solid);
  }
}
