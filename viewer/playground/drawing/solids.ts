import { Color, DoubleSide, Group, LineBasicMaterial, LineSegments, Mesh, MeshPhongMaterial } from 'three';
import type { Placed } from '../library.ts';
import { type Surface, surfaceOf } from './outline.ts';

export interface Look {
  color: string;
  opacity: number;
  /** Creases lean towards it, to stand out on a light page or a dark one. */
  ink: string;
}

/** Denser where it is seen edge on, which gives a curved shape an outline. */
function createGlass(): MeshPhongMaterial {
  const glass = new MeshPhongMaterial({ transparent: true, depthWrite: false, side: DoubleSide, specular: 0x444444 });
  const last = '#include <opaque_fragment>';
  const thicken = 'diffuseColor.a *= 0.8 + 1.2 * pow(1.0 - abs(dot(normal, normalize(vViewPosition))), 3.0);';
  glass.onBeforeCompile = (shader): void => {
    shader.fragmentShader = shader.fragmentShader.replace(last, `${thicken}\n${last}`);
  };
  return glass;
}

/** One see-through shape. */
class Solid extends Group {
  private readonly faces = new Mesh(undefined, createGlass());
  private readonly creases = new LineSegments(undefined, new LineBasicMaterial({ transparent: true }));
  private surface: Surface | null = null;

  constructor() {
    super();
    this.add(this.faces, this.creases);
  }

  show({ shape, position, rotation }: Placed, { color, opacity, ink }: Look): void {
    const { faces, creases } = this;
    const surface = surfaceOf(shape);
    if (surface !== this.surface) {
      faces.geometry.dispose();
      creases.geometry.dispose();
      [this.surface, faces.geometry, creases.geometry] = [surface, surface.faces, surface.creases];
    }
    this.position.copy(position);
    this.quaternion.copy(rotation);
    // Some of the colour glows, since shadows seen through each other turn to mud.
    faces.material.setValues({ color, emissive: color, emissiveIntensity: 0.35, opacity });
    faces.material.color.multiplyScalar(0.75);
    creases.material.setValues({ color, opacity: Math.min(1, 2 * opacity) });
    creases.material.color.lerp(new Color(ink), 0.35);
  }
}

/** The 3D part of a picture, which is listed anew for each frame. */
export class Solids extends Group {
  private readonly pool: Solid[] = [];

  addShape(placed: Placed, look: Look): void {
    const solid = this.pool.find(({ parent }) => parent === null) ?? new Solid();
    if (!this.pool.includes(solid)) this.pool.push(solid);
    solid.show(placed, look);
    this.add(solid);
  }
}
