import { Triangle, Vector3 } from 'three';
import { cos } from '../math/elementary.ts';

/**
 * The edges where a surface bends by more than `angle` or ends, as pairs of indices. Triangles that meet must share
 * their indices. three.js's own EdgesGeometry rounds to a fixed 1e-4, which loses small parts in metres.
 */
export function findCreases(vertices: ArrayLike<number>, indices: ArrayLike<number>, angle: number): number[] {
  const [triangle, normal, other] = [new Triangle(), new Vector3(), new Vector3()];
  const normals = new Float32Array(indices.length);
  const [vertexCount, flattest] = [vertices.length / 3, cos(angle)];
  /** The first corner of the one triangle seen so far on each edge. */
  const open = new Map<number, number>();
  const creases: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    triangle.a.fromArray(vertices, 3 * indices[first]);
    triangle.b.fromArray(vertices, 3 * indices[first + 1]);
    triangle.c.fromArray(vertices, 3 * indices[first + 2]);
    triangle.getNormal(normal).toArray(normals, first);
    for (let side = 0; side < 3; side++) {
      const [from, to] = [indices[first + side], indices[first + ((side + 1) % 3)]];
      const edge = Math.min(from, to) * vertexCount + Math.max(from, to);
      const neighbour = open.get(edge);
      if (neighbour === undefined) open.set(edge, first);
      else {
        open.delete(edge);
        // A triangle without area has no normal, and makes no crease.
        const scale = other.fromArray(normals, neighbour).length() * normal.length();
        if (other.dot(normal) < flattest * scale) creases.push(from, to);
      }
    }
  }
  for (const edge of open.keys()) creases.push(Math.floor(edge / vertexCount), edge % vertexCount);
  return creases;
}
