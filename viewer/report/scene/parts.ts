// A model's parts as three.js objects.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  DoubleSide,
  GreaterDepth,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  Sphere,
  Triangle,
  Vector3,
} from 'three';
import type { Drawing, Model } from '../../../src/cli/report/data.ts';
import type { Quaternion, Vec3 } from '../../../src/core/types.ts';
import type { Collider } from '../../../src/index.ts';
import { findCreases } from '../../../src/three/creases.ts';
import type { Outlined } from '../pairs/places.ts';
import { Detail } from './detail.ts';

/** How a part is drawn. */
export interface Look {
  faces: MeshPhongMaterial;
  edges: LineBasicMaterial;
  /** How it shows through the parts that hide it, if it does. */
  hidden?: MeshBasicMaterial;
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

/** The look of a part that must be seen wherever it is. */
export function showingThrough(look: Look): Look {
  const behind = { depthFunc: GreaterDepth, depthWrite: false, transparent: true, opacity: 0.6 };
  // Drawn a little forward, so that it does not count as hidden by itself.
  const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
  return { ...look, hidden: new MeshBasicMaterial({ color: look.faces.color, ...behind, ...offset }) };
}

const CREASE = Math.PI / 6;

/** Creases are found for this many triangles in all. More would hold up the opening of the page. */
const CREASE_BUDGET = 500_000;

/** What instances share. */
interface Form {
  drawing: Drawing;
  faces: BufferGeometry;
  edges: BufferGeometry;
  detail: Detail;
}

function formOf(drawing: Drawing, hasEdges: boolean): Form {
  const { vertices, indices } = drawing;
  const position = new BufferAttribute(vertices, 3);
  const faces = new BufferGeometry().setAttribute('position', position).setIndex(new BufferAttribute(indices, 1));
  faces.computeBoundingBox();
  faces.computeBoundingSphere();
  const edges = new BufferGeometry().setAttribute('position', position);
  edges.setIndex(hasEdges ? findCreases(vertices, indices, CREASE) : []);
  return { drawing, faces, edges, detail: new Detail(drawing, faces.boundingSphere?.radius ?? 0) };
}

export class Part extends Group {
  readonly drawing: Drawing;
  readonly mesh = new Mesh();
  private readonly edges = new LineSegments();
  private silhouette: Mesh | undefined;
  /** `form`, or a finer one while the part is picked. */
  private shown: Form;

  constructor(private readonly form: Form) {
    super();
    this.drawing = form.drawing;
    this.shown = form;
    this.draw(form);
    this.mesh.position.fromArray(form.drawing.center);
    this.add(this.mesh.add(this.edges));
  }

  /** Infinite for a part without end. */
  get radius(): number {
    return this.drawing.endless ? Number.POSITIVE_INFINITY : (this.form.faces.boundingSphere?.radius ?? 0);
  }

  /** Its exact shape where it stands. Null if it could not be drawn. */
  get collider(): Collider | null {
    const { shape } = this.form.detail;
    return shape && { shape, position: this.position.toArray(), rotation: this.quaternion.toArray() };
  }

  /** As it is drawn now. */
  outlined(): Outlined {
    const { drawing, faces, detail } = this.shown;
    const corners = faces.getAttribute('position');
    const triangles = Array.from({ length: drawing.indices.length / 3 }, (_, i) => {
      const [a, b, c] = drawing.indices.subarray(3 * i, 3 * i + 3);
      const triangle = new Triangle().setFromAttributeAndIndices(corners as BufferAttribute, a, b, c);
      for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(this.mesh.matrixWorld);
      return triangle;
    });
    return { collider: { ...this.collider, shape: detail.mesh }, triangles };
  }

  /** Draws a curved shape to within `tolerance`, at least on its side towards `direction`. */
  refine(tolerance: number, direction: Vector3): void {
    const finer = this.form.detail.within(
      tolerance,
      direction.clone().applyQuaternion(this.quaternion.clone().invert()),
    );
    if (finer !== this.drawing) this.draw(formOf(finer, true));
  }

  coarsen(): void {
    this.draw(this.form);
  }

  private draw(form: Form): void {
    if (this.shown !== this.form) for (const geometry of [this.shown.faces, this.shown.edges]) geometry.dispose();
    this.shown = form;
    [this.mesh.geometry, this.edges.geometry] = [form.faces, form.edges];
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
    this.silhouette?.removeFromParent();
    this.silhouette = look.hidden && new Mesh(this.mesh.geometry, look.hidden);
    if (this.silhouette) this.mesh.add(this.silhouette);
  }
}

export function createParts({ drawings, parts }: Model): Part[] {
  let budget = CREASE_BUDGET;
  const forms = drawings.map((drawing) => {
    const isAffordable = drawing.indices.length / 3 <= budget;
    if (isAffordable) budget -= drawing.indices.length / 3;
    return formOf(drawing, isAffordable);
  });
  return parts.map((given) => {
    const part = new Part(forms[given.drawing]);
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
