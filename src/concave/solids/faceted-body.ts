import type { Body } from '../bodies/body.ts';
import type { Stretch } from '../bodies/stretch.ts';
import { MeshBody, type MeshParts } from '../mesh/mesh-body.ts';

/** A solid of triangles that stands in for another, to within `error`. The caller never numbered them. */
export class FacetedBody extends MeshBody {
  constructor(parts: MeshParts, error: number) {
    super(parts, true);
    this.error = error;
  }

  override triangleNumber(): number {
    return -1;
  }

  override stretched(stretch: Stretch): Body {
    return new FacetedBody(super.stretched(stretch) as MeshBody, this.error * stretch.most);
  }
}
