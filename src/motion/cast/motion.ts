import { isList } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { PointList, VectorLike } from '../../base/types.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { readCollider, readPose } from '../../shapes/collider.ts';
import type { Placed } from '../../shapes/engine.ts';
import type { Collider, Pose, Shape } from '../../shapes/shape.ts';

/** A collider at time 0, and where it is at time 1. */
export interface Moving extends Collider {
  /** An omitted field stays as it was. `vertices` is for a `deformableMesh`. */
  to?: Pose & { vertices?: PointList };
}

/** In radians. Two roundings of one quaternion differ by this much. */
const NO_TURN = 8 * Number.EPSILON;
const UNTURNED = [0, 0, 0, 1];

/** A shape that moves in a line and turns at a constant rate about its origin. As a `Placed`, it is at time 0. */
export class Motion implements Placed {
  shape: Shape = undefined as never;
  readonly frame = new Frame();
  readonly velocity = new Vector();
  /** The axis, times `angle`. */
  readonly spin = new Vector();
  angle = Number.NaN;
  /** The caller's `to.vertices`, not yet checked. */
  vertices: PointList | undefined = undefined;
  private readonly toName: string;
  private readonly turn = new Frame();
  private readonly quaternion = new Float64Array(4);

  constructor(readonly name: string) {
    this.toName = `${name}.to`;
  }

  read(moving: Moving): void {
    readCollider(moving, this.name, this);
    const { to } = moving;
    this.velocity.set(0, 0, 0);
    this.spin.set(0, 0, 0);
    this.angle = 0;
    this.vertices = undefined;
    if (to === undefined) return;
    if (typeof to !== 'object' || to === null || isList(to)) {
      refuse('INVALID_POSE', this.toName, 'an object such as { position, rotation }', to);
    }
    readPose(to, this.toName, this.turn);
    if (to.position !== undefined) this.velocity.subtract(this.turn.origin, this.frame.origin);
    if (to.rotation !== undefined) this.readTurn(moving.rotation ?? UNTURNED, to.rotation);
    this.vertices = to.vertices;
  }

  /** Writes the rotation at `time` into `out`, with the origin at zero. */
  orient(time: number, out: Frame): void {
    const { quaternion, spin, angle } = this;
    if (angle === 0) out.copy(this.frame);
    else {
      const sine = Math.sin((angle * time) / 2) / angle;
      quaternion[0] = spin.x * sine;
      quaternion[1] = spin.y * sine;
      quaternion[2] = spin.z * sine;
      quaternion[3] = Math.cos((angle * time) / 2);
      this.turn.setRotation(quaternion);
      out.setProduct(this.turn, this.frame);
    }
    out.origin.set(0, 0, 0);
  }

  /** The turn is `to` times the inverse of `from`, the short way round. */
  private readTurn(from: VectorLike, to: VectorLike): void {
    const [ax, ay, az, aw] = ofModerateLength(from);
    const [bx, by, bz, bw] = ofModerateLength(to);
    const x = aw * bx - bw * ax + (ay * bz - az * by);
    const y = aw * by - bw * ay + (az * bx - ax * bz);
    const z = aw * bz - bw * az + (ax * by - ay * bx);
    const w = aw * bw + ax * bx + ay * by + az * bz;
    const sine = Math.sqrt(x * x + y * y + z * z);
    const angle = 2 * Math.atan2(sine, Math.abs(w));
    if (angle <= NO_TURN) return;
    this.angle = angle;
    this.spin.scale(this.spin.set(x, y, z), (w < 0 ? -angle : angle) / sine);
  }
}

function ofModerateLength(quaternion: VectorLike): number[] {
  const [x, y, z, w] = [quaternion[0], quaternion[1], quaternion[2], quaternion[3]];
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(w);
  return [x / sum, y / sum, z / sum, w / sum];
}
