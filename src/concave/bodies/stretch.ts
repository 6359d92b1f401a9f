import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import { measureCore } from '../../shapes/extent.ts';
import { scaledCore } from '../../shapes/scaled.ts';
import { support } from '../../shapes/support.ts';

/** A linear map: perhaps a rotation, then a factor along each axis. Scaling a turned part of a compound shears it. */
export class Stretch {
  private readonly inverse: Vector;

  /** Only the rotation of `turn` counts. No factor is zero. */
  constructor(
    readonly turn: Frame | null,
    readonly factors: Vector,
  ) {
    this.inverse = new Vector(1 / factors.x, 1 / factors.y, 1 / factors.z);
  }

  get mirrors(): boolean {
    return Math.sign(this.factors.x) * Math.sign(this.factors.y) * Math.sign(this.factors.z) < 0;
  }

  /** The most that any length grows by. */
  get most(): number {
    return Math.max(Math.abs(this.factors.x), Math.abs(this.factors.y), Math.abs(this.factors.z));
  }

  /** Whether a ball stays a ball. */
  get isEven(): boolean {
    const { x, y, z } = this.factors;
    return Math.abs(x) === Math.abs(y) && Math.abs(y) === Math.abs(z);
  }

  /** Here and below, `out` may be the argument. */
  apply(point: Vector, out: Vector): Vector {
    return out.multiply(this.turn ? this.turn.rotate(point, out) : point, this.factors);
  }

  undo(point: Vector, out: Vector): Vector {
    out.multiply(point, this.inverse);
    return this.turn ? this.turn.unrotate(out, out) : out;
  }

  /** A plane's unit normal after the map. */
  applyToNormal(normal: Vector, out: Vector): Vector {
    out.multiply(this.turn ? this.turn.rotate(normal, out) : normal, this.inverse).normalize();
    return out;
  }

  undoOnNormal(normal: Vector, out: Vector): Vector {
    out.multiply(normal, this.factors).normalize();
    return this.turn ? this.turn.unrotate(out, out) : out;
  }

  applyToPoints(points: Float64Array): Float64Array {
    const mapped = new Float64Array(points.length);
    const point = new Vector();
    for (let at = 0; at < points.length; at += 3) this.apply(point.load(points, at), point).store(mapped, at);
    return mapped;
  }

  applyToCore(core: Core): Core {
    return scaledCore(this.turn ? turnedCore(core, this.turn) : core, this.factors);
  }
}

function turnedCore(inner: Core, turn: Frame): Core {
  const core = new Core(Kind.Custom);
  const along = new Vector();
  core.custom = (direction: Vector, out: Vector): void => {
    support(inner, turn.unrotate(direction, along), out);
    turn.rotate(out, out);
  };
  turn.rotate(inner.center, core.center);
  core.radius = inner.radius;
  return measureCore(core, inner.curvedSize > 0 ? 'curved' : 'flat', inner.reach);
}
