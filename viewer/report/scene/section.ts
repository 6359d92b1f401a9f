// Cuts two parts open at a plane and fills the cut faces, so that a gap or an overlap between them shows as an area.
import {
  DoubleSide,
  EqualStencilFunc,
  Group,
  InvertStencilOp,
  Mesh,
  MeshBasicMaterial,
  Plane,
  PlaneGeometry,
  Vector3,
} from 'three';
import { PALETTE } from '../../shared/palette.ts';
import type { Stage } from '../../shared/stage.ts';
import type { Part } from './parts.ts';

/** By the stencil's value, which has one bit for being inside each part. */
const FILLS = { 1: '#8cc4ef', 2: '#f7cd70', 3: PALETTE.red };

export class Section {
  /** What is behind it stays. */
  readonly plane = new Plane();
  private readonly group = new Group();
  private readonly fills = new Group();
  private readonly counters: Mesh[];
  private readonly hinge = new Vector3();

  constructor(private readonly stage: Stage) {
    const overAll = { depthTest: false, depthWrite: false, stencilWrite: true };
    // A point of the plane is inside a solid when an odd number of the solid's faces lie behind it.
    this.counters = [1, 2].map((bit) => {
      const flips = { stencilWriteMask: bit, stencilZPass: InvertStencilOp, clippingPlanes: [this.plane] };
      const material = new MeshBasicMaterial({ ...overAll, ...flips, colorWrite: false, side: DoubleSide });
      return Object.assign(new Mesh(undefined, material), { matrixAutoUpdate: false });
    });
    for (const [inside, color] of Object.entries(FILLS)) {
      const where = { stencilFunc: EqualStencilFunc, stencilRef: Number(inside) };
      const material = new MeshBasicMaterial({ ...overAll, ...where, color, transparent: true });
      this.fills.add(new Mesh(new PlaneGeometry(), material));
    }
    // After the parts' edges, and before the dimension.
    this.fills.renderOrder = 0.5;
    this.group.add(this.fills, ...this.counters).visible = false;
    stage.scene.add(this.group);
    if (stage.renderer) stage.renderer.localClippingEnabled = true;
  }

  /** The plane holds the line through `point` along `hinge`, and turns about it to face the camera. */
  show(parts: [Part, Part], point: Vector3, hinge: Vector3): void {
    for (const [i, counter] of this.counters.entries()) {
      counter.geometry = parts[i].mesh.geometry;
      counter.matrix.copy(parts[i].mesh.matrixWorld);
      counter.visible = parts[i].drawing.solid;
    }
    this.fills.position.copy(point);
    this.hinge.copy(hinge);
    this.group.visible = true;
  }

  hide(): void {
    this.group.visible = false;
  }

  /** Call before each frame. */
  fitToCamera(): void {
    if (!this.group.visible) return;
    const { camera, controls } = this.stage;
    const { position, quaternion, scale } = this.fills;
    const front = camera.position.clone().sub(position).projectOnPlane(this.hinge).normalize();
    quaternion.setFromUnitVectors(new Vector3(0, 0, 1), front);
    scale.setScalar(20 * Math.max(controls.getDistance(), camera.position.distanceTo(position)));
    this.plane.setFromNormalAndCoplanarPoint(front.negate(), position);
  }
}
