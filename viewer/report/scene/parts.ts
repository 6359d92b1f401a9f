// A model's parts as three.js objects.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshPhongMaterial,
  Sphere,
  Vector3,
} from 'three';
import type { Quaternion, Vec3 } from '../../../src/base/types.ts';
import type { Drawing, Model } from '../../../src/cli/report/data.ts';
import { findCreases } from '../../../src/three/creases.ts';

/** How a part is drawn. */
export interface Look {
  faces: MeshPhongMaterial;
  edges: LineBasicMaterial;
}

/** Faces sit `setBack` steps of the depth buffer behind their place, so that edges and nearer layers win ties. */
export function createLook(color: ColorRepresentation, opacity = 1, setBack = 1): Look {
  const blending = { transparent: opacity < 1, depthWrite: opacity === 1, opacity };
  const offset = { polygonOffset: true, polygonOffsetFactor: setBack, polygonOffsetUnits: setBack };
  const finish = { flatShading: true, side: DoubleSide, specular: 0x181818 };
  const ink = new Color(color).multiplyScalar(0.22);
  return {
    faces: new MeshPhongMaterial({ color, ...finish, ...blending, ...offset }),
    edges: new LineBasicMaterial({ color: ink, transparent: true, opacity: Math.min(2 * opacity, 0.75) }),
  };
}

const CREASE = Math.PI / 6;

/** Creases are found for this many triangles in all. More would hold up the opening of the page. */
const CREASE_BUDGET = 500_000;

export class Part extends Group {
  readonly mesh: Mesh;
  private readonly edges: LineSegments;

  constructor(
    readonly drawing: Drawing,
    faces: BufferGeometry,
    edges: BufferGeometry,
  ) {
    super();
    this.mesh = new Mesh(faces);
    this.edges = new LineSegments(edges);
    this.mesh.position.fromArray(drawing.center);
    this.add(this.mesh.add(this.edges));
  }

  /** Infinite for a part without end. */
  get radius(): number {
    return this.drawing.endless ? Number.POSITIVE_INFINITY : (this.mesh.geometry.boundingSphere?.radius ?? 0);
  }

  place({ position, rotation }: { position: Vec3; rotation: Quaternion }): void {
    this.position.fromArray(position);
    this.quaternion.fromArray(rotation).normalize();
    this.updateMatrixWorld();
  }

  /** Null hides it. */
  wear(look: Look | null): void {
    this.visible = look !== null;
    if (!look) return;
    [this.mesh.material, this.edges.material] = [look.faces, look.edges];
    // Parts that go into each other have no order by depth, so the clearest are drawn first, and edges last.
    this.mesh.renderOrder = look.faces.opacity - 1;
  }
}

export function createParts({ drawings, parts }: Model): Part[] {
  let budget = CREASE_BUDGET;
  const geometries = drawings.map(({ vertices, indices }) => {
    const isAffordable = indices.length / 3 <= budget;
    if (isAffordable) budget -= indices.length / 3;
    const position = new BufferAttribute(vertices, 3);
    const faces = new BufferGeometry().setAttribute('position', position).setIndex(new BufferAttribute(indices, 1));
    faces.computeBoundingBox();
    faces.computeBoundingSphere();
    const creases = isAffordable ? findCreases(vertices, indices, CREASE) : [];
    return [faces, new BufferGeometry().setAttribute('position', position).setIndex(creases)] as const;
  });
  return parts.map((given) => {
    const part = new Part(drawings[given.drawing], ...geometries[given.drawing]);
    part.name = given.name;
    part.place(given);
    return part;
  });
}

/** Round the parts that have an end, with a margin. */
export function sphereRound(parts: Part[], margin = 1.06): Sphere {
  const [box, point] = [new Box3(), new Vector3()];
  const visit = (take: () => void): void => {
    for (const { drawing, mesh } of parts.filter(({ drawing }) => !drawing.endless)) {
      // A sample of the vertices frames a large part well enough.
      const stride = 3 * Math.ceil(drawing.vertices.length / 3000);
      for (let at = 0; at < drawing.vertices.length; at += stride) {
        point.fromArray(drawing.vertices, at).applyMatrix4(mesh.matrixWorld);
        take();
      }
    }
  };
  visit(() => box.expandByPoint(point));
  const sphere = new Sphere(box.getCenter(new Vector3()), 0);
  visit(() => (sphere.radius = Math.max(sphere.radius, point.distanceTo(sphere.center))));
  sphere.radius *= margin;
  return sphere;
}
