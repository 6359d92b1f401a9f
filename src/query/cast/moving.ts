// Reading a moving collider.

import { isList, toList } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { PointList, VectorLike } from '../../core/types.ts';
import { readCollider, readPose } from '../../geometry/collider.ts';
import type { Deformation, Motion } from '../../geometry/motion.ts';
import type { CastQuery, Collider, Placed, Pose, Shape } from '../../geometry/shape.ts';
import { atan2 } from '../../math/elementary.ts';
import { Transform } from '../../math/transform.ts';

/** A collider at time 0, and where it is at time 1. */
export interface Moving extends Collider {
  /** An omitted field stays as it was. `vertices` is for a `deformableMesh`. */
  to?: Pose & { vertices?: PointList };
}

/** @internal A shape that takes `to.vertices`. */
export interface Deformable {
  deform(vertices: PointList, name: string): Deformation;
  /** Answers a query that has this shape, moving alike, on both sides. Returns false for any other query. */
  castAgainstItself(query: CastQuery): boolean;
}

/** @internal */
export function isDeformable(shape: Shape): shape is Shape & Deformable {
  return 'deform' in shape;
}

/** In radians. Two roundings of one quaternion differ by this much. */
const NO_TURN = 8 * Number.EPSILON;
const UNTURNED = [0, 0, 0, 1];

/** @internal Reads the argument called `name` into its pose at time 0 and its motion. */
export class MovingReader {
  private readonly toName: string;
  private readonly end = new Transform();
  /** The quaternions at the start and at the end. */
  private readonly rotations = new Float64Array(8);

  constructor(
    private readonly name: string,
    private readonly placed: Placed,
    private readonly motion: Motion,
  ) {
    this.toName = `${name}.to`;
  }

  read(moving: Moving): void {
    const { placed, motion, end, toName } = this;
    readCollider(moving, this.name, placed);
    const { to } = moving;
    motion.start.copy(placed.transform).origin.set(0, 0, 0);
    motion.velocity.set(0, 0, 0);
    motion.spin.set(0, 0, 0);
    motion.angle = 0;
    motion.deformation = null;
    if (to === undefined) return;
    if (typeof to !== 'object' || to === null || isList(to)) {
      refuse('INVALID_POSE', toName, 'an object such as { position, rotation }', to);
    }
    readPose(to, toName, end);
    if (to.position !== undefined) motion.velocity.subtract(end.origin, placed.transform.origin);
    if (to.rotation !== undefined) this.readTurn(moving.rotation ?? UNTURNED, to.rotation);
    if (to.vertices !== undefined) motion.deformation = this.readVertices(to.vertices);
  }

  /** The turn is `to` times the inverse of `from`, the short way round. */
  private readTurn(from: VectorLike, to: VectorLike): void {
    const { motion, rotations: q } = this;
    this.keepRotation(from, 0);
    this.keepRotation(to, 4);
    const x = q[3] * q[4] - q[7] * q[0] + (q[1] * q[6] - q[2] * q[5]);
    const y = q[3] * q[5] - q[7] * q[1] + (q[2] * q[4] - q[0] * q[6]);
    const z = q[3] * q[6] - q[7] * q[2] + (q[0] * q[5] - q[1] * q[4]);
    const w = q[3] * q[7] + q[0] * q[4] + q[1] * q[5] + q[2] * q[6];
    const sine = Math.sqrt(x * x + y * y + z * z);
    const angle = 2 * atan2(sine, Math.abs(w));
    if (angle <= NO_TURN) return;
    motion.angle = angle;
    motion.spin.scale(motion.spin.set(x, y, z), (w < 0 ? -angle : angle) / sine);
  }

  /** Scales it to a length whose products neither underflow nor overflow. */
  private keepRotation(rotation: VectorLike, at: number): void {
    const list = toList(rotation);
    const sum = Math.abs(list[0]) + Math.abs(list[1]) + Math.abs(list[2]) + Math.abs(list[3]);
    for (let i = 0; i < 4; i++) this.rotations[at + i] = list[i] / sum;
  }

  private readVertices(vertices: PointList): Deformation {
    const { shape } = this.placed;
    if (isDeformable(shape)) return shape.deform(vertices, `${this.toName}.vertices`);
    throw new OsculateError(
      'UNSUPPORTED',
      `${this.toName}.vertices moves the vertices of a deformableMesh, but ${this.name}.shape is a ${shape.type}. Leave it out.`,
    );
  }
}
