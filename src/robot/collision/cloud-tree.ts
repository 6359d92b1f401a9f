// A point cloud's BVH, packed for a search that is bound by cache misses: two siblings fill one cache line.
import { buildTree } from '../../bvh/build.ts';
import { NodeField } from '../../bvh/tree.ts';
import { principalAxes } from '../../math/principal-axes.ts';
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { rotationFromAxes } from '../kinematics/pose.ts';

const LEAF_SIZE = 12;
/** Of a box's size and its distance from the cloud's centre: covers their rounding to float32. */
const ROUND_OFF = 2e-7;

/** The directions of a cloud's walls are judged from this many points, in patches of at most so many. */
const SAMPLES = 8192;
const PATCH = 24;
/** The sine of the angle within which two directions are the same. */
const ALIKE = 0.05;

/** The words of a node. */
export const enum Packed {
  /** In float32. */
  Center = 0,
  Half = 3,
  /** Of a branch, where its two children start and 0. Of a leaf, where its run of `points` starts and ends. */
  First = 6,
  End = 7,
  Size = 8,
}

export class CloudTree {
  /** Of the boxes and the points, in the cloud's model space. */
  readonly frame: Transform;
  /** Two views of the nodes. The root is the first. */
  readonly boxes: Float32Array;
  readonly links: Int32Array;
  /** In the order of the leaves. */
  readonly points: Float64Array;
  /** Each one's index in the cloud. */
  readonly order: Uint32Array;

  constructor(given: Float64Array, center: Vector) {
    const frame = wallFrame(given);
    frame.origin.copy(center);
    this.frame = frame;
    const point = new Vector();
    const items = new Float64Array(2 * given.length);
    for (let at = 0; at < given.length; at += 3) {
      frame.inverseTransformPoint(point.load(given, at), point).store(items, 2 * at);
      point.store(items, 2 * at + 3);
    }
    const { nodes, bounds, order } = buildTree(items, 3, LEAF_SIZE);
    this.order = order;
    this.points = new Float64Array(given.length);
    for (let i = 0; i < order.length; i++) point.load(items, 6 * order[i]).store(this.points, 3 * i);
    this.boxes = new Float32Array(Packed.Size * (nodes.length / NodeField.Count + 1));
    this.links = new Int32Array(this.boxes.buffer);

    let free = 2 * Packed.Size;
    const pack = (node: number, at: number): void => {
      for (let axis = 0; axis < 3; axis++) {
        const low = bounds[6 * node + axis];
        const high = bounds[6 * node + axis + 3];
        this.boxes[at + Packed.Center + axis] = (low + high) / 2;
        this.boxes[at + Packed.Half + axis] = (high - low) / 2 + ROUND_OFF * (Math.abs(low) + Math.abs(high));
      }
      const second = nodes[node * NodeField.Count + NodeField.Second];
      const first = free;
      this.links[at + Packed.First] = second > 0 ? first : 3 * nodes[node * NodeField.Count + NodeField.Start];
      this.links[at + Packed.End] = second > 0 ? 0 : 3 * nodes[node * NodeField.Count + NodeField.End];
      if (second === 0) return;
      free += 2 * Packed.Size;
      pack(node + 1, first);
      pack(second, first + Packed.Size);
    };
    pack(0, 0);
  }
}

/** A rotation along the two commonest normals. Most scans are of flat things at right angles, whose boxes are then thin. */
function wallFrame(points: Float64Array): Transform {
  const normals = patchNormals(points);
  const across = new Vector();
  const commonest = (some: Vector[]): Vector | undefined => {
    const votes = some.map((normal) => some.filter((other) => across.cross(normal, other).length() < ALIKE).length);
    return some[votes.indexOf(Math.max(...votes))];
  };
  const z = commonest(normals) ?? new Vector(0, 0, 1);
  const x = commonest(normals.filter((normal) => Math.abs(normal.dot(z)) < ALIKE)) ?? new Vector().perpendicular(z);
  return rotationFromAxes(z, x);
}

/** For each small patch of a sample of the points, the direction in which it is thinnest. */
function patchNormals(points: Float64Array): Vector[] {
  const stride = Math.ceil(points.length / 3 / SAMPLES);
  const boxes = new Float64Array(6 * Math.floor(points.length / 3 / stride));
  for (let i = 0; i < boxes.length; i++) boxes[i] = points[3 * stride * Math.floor(i / 6) + (i % 3)];
  const { nodes, order } = buildTree(boxes, 3, PATCH);
  const axes = new Float64Array(9);
  const normals: Vector[] = [];
  for (let at = 0; at < nodes.length; at += NodeField.Count) {
    const members = order.subarray(nodes[at + NodeField.Start], nodes[at + NodeField.End]);
    if (nodes[at + NodeField.Second] > 0 || members.length < PATCH / 3) continue;
    const patch = Array.from(members, (item) => new Vector().load(boxes, 6 * item));
    principalAxes(Float64Array.from(patch.flatMap((point) => point.toTuple())), patch.length, axes);
    const choices = [0, 3, 6].map((row) => new Vector().load(axes, row));
    const heights = choices.map((axis) => patch.map((point) => point.dot(axis)));
    const widths = heights.map((along) => Math.max(...along) - Math.min(...along));
    const normal = choices[widths.indexOf(Math.min(...widths))];
    if (normal?.normalize()) normals.push(normal);
  }
  return normals;
}
