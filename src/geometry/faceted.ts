import { MeshGeometry, type MeshParts } from './triangle-mesh.ts';

/** Triangles that stand in for another geometry, to within `deflection`. The caller never numbered them. */
export class FacetedGeometry extends MeshGeometry {
  constructor(parts: MeshParts, deflection: number, solid = true) {
    super(parts, solid);
    this.deflection = deflection;
  }

  override triangleNumber(): number {
    return -1;
  }
}
