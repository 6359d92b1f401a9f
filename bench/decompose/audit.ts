// Judges hulls against their mesh with three.js and brute force. It shares no code with the library.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { ConvexHull } from 'three/examples/jsm/math/ConvexHull.js';
import { MeshBVH } from 'three-mesh-bvh';
import type { Geometry } from '../../build/io/model/model.js';
import { randomUnit, seeded } from '../harness/random.ts';

const SURFACE_SAMPLES = 5000;
const BOX_SAMPLES = 2000;
const SAMPLES_PER_HULL = 2000;

/** Rounding, as a share of the diagonal. */
const SLACK = 1e-9;

function toPoints(flat: Float64Array): Vector3[] {
  return Array.from({ length: flat.length / 3 }, (_, i) => new Vector3().fromArray(flat, 3 * i));
}

export class Audit {
  readonly box: Box3;
  readonly diagonal: number;
  /** Every vertex, and random points on the surface and inside. */
  readonly samples: Vector3[];
  private readonly triangles: Vector3[][];
  private readonly tree: MeshBVH;
  private readonly random = seeded(1);

  constructor({ vertices, indices }: Geometry) {
    const points = toPoints(vertices);
    this.triangles = Array.from({ length: indices.length / 3 }, (_, i) =>
      [0, 1, 2].map((k) => points[indices[3 * i + k]]),
    );
    this.box = new Box3().setFromPoints(points);
    const size = this.box.getSize(new Vector3());
    this.diagonal = size.length();
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3));
    this.tree = new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)));
    const inBox = (): Vector3 =>
      new Vector3(this.random(), this.random(), this.random()).multiply(size).add(this.box.min);
    this.samples = [
      ...points,
      ...Array.from({ length: SURFACE_SAMPLES }, () => this.within(this.pick(this.triangles))),
      ...Array.from({ length: BOX_SAMPLES }, inBox).filter((point) => this.isInside(point)),
    ];
  }

  /** How many samples are in no hull. */
  countUncovered(clouds: Float64Array[]): number {
    const slack = SLACK * this.diagonal;
    const hulls = clouds.map(toPoints).map((corners) => ({
      box: new Box3().setFromPoints(corners).expandByScalar(slack),
      // three.js gives some sliver faces a wrong plane, which has corners on both sides.
      planes: new ConvexHull()
        .setFromPoints(corners)
        .faces.filter(({ normal, constant }) => corners.every((corner) => normal.dot(corner) - constant <= slack)),
    }));
    const isCovered = (point: Vector3): boolean =>
      hulls.some(
        ({ box, planes }) =>
          box.containsPoint(point) && planes.every(({ normal, constant }) => normal.dot(point) - constant <= slack),
      );
    return this.samples.filter((point) => !isCovered(point)).length;
  }

  /** The largest distance from the solid among random points on and in the hulls. */
  stray(clouds: Float64Array[]): number {
    const probes = clouds.map(toPoints).flatMap((corners) => {
      const faces = facesOf(corners);
      const onFace = (): Vector3 => this.within(this.pick(faces));
      const inside = (): Vector3 => onFace().lerp(onFace(), this.random());
      return Array.from({ length: SAMPLES_PER_HULL }, (_, i) => (i % 4 === 0 ? inside() : onFace()));
    });
    const measured = probes.map((point) => ({ point, distance: this.clearance(point) }));
    measured.sort((a, b) => b.distance - a.distance);
    return measured.find(({ point }) => !this.isBuried(point) && !this.isInside(point))?.distance ?? 0;
  }

  /** The distance from the mesh's surface. */
  clearance(point: Vector3): number {
    return this.tree.closestPointToPoint(point)?.distance ?? 0;
  }

  /** Spares most points the winding number: a ray from inside first meets the back of a triangle, whichever way. */
  private isBuried(point: Vector3): boolean {
    const rays = Array.from({ length: 6 }, () => new Ray(point, new Vector3().fromArray(randomUnit(this.random, 3))));
    return rays.every((ray) => (this.tree.raycastFirst(ray, DoubleSide)?.face?.normal.dot(ray.direction) ?? 0) > 0);
  }

  /** By the generalised winding number, summed over every triangle. */
  private isInside(point: Vector3): boolean {
    const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
    let angle = 0;
    for (const triangle of this.triangles) {
      a.subVectors(triangle[0], point).normalize();
      b.subVectors(triangle[1], point).normalize();
      c.subVectors(triangle[2], point).normalize();
      const spread = 1 + a.dot(b) + b.dot(c) + c.dot(a);
      angle += 2 * Math.atan2(a.dot(b.cross(c)), spread);
    }
    return angle > 2 * Math.PI;
  }

  private pick<T>(list: T[]): T {
    return list[Math.floor(this.random() * list.length)];
  }

  private within([a, b, c]: Vector3[]): Vector3 {
    return a.clone().lerp(b.clone().lerp(c, this.random()), Math.sqrt(this.random()));
  }
}

function facesOf(corners: Vector3[]): Vector3[][] {
  const { faces } = new ConvexHull().setFromPoints(corners);
  return faces.map(({ edge }) => [edge, edge.next, edge.next.next].map(({ vertex }) => vertex.point));
}

/** The distance from a point that is outside all the hulls to the nearest; 0 if it is in one. */
export function clearanceOfHulls(clouds: Float64Array[], point: Vector3): number {
  const distances = clouds.map(toPoints).flatMap((corners) => {
    if (new ConvexHull().setFromPoints(corners).containsPoint(point)) return [0];
    return facesOf(corners).map(([a, b, c]) =>
      new Triangle(a, b, c).closestPointToPoint(point, new Vector3()).distanceTo(point),
    );
  });
  return distances.reduce((least, distance) => Math.min(least, distance));
}
