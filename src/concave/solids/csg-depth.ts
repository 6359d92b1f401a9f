// What the depth search asks of a CSG solid.
import { Scratch } from '../../base/scratch.ts';
import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Kind } from '../../shapes/core.ts';
import type { Finding } from '../../shapes/engine.ts';
import { type Body, Form } from '../bodies/body.ts';
import type { ConvexBody } from '../bodies/convex-body.ts';
import { Cell } from '../depth/cell.ts';
import type { Couple } from '../pairs/couple.ts';
import type { CsgBody } from './csg-body.ts';
import { invert } from './csg-pair.ts';
import { Cavity } from './gap/cavity.ts';
import { ENDS, takeBeyondFaces } from './gap/cutter.ts';
import { Region } from './gap/region.ts';
import { Opening, STANDOFF } from './opening.ts';
import { Group, Literal } from './term.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ local: new Vector(), opening: new Opening() }));

/** A `probe` with little accuracy inside and none outside. It also sets and returns an opening there. */
export function sight(solid: CsgBody, point: Vector, out: Finding, opening: Opening): Opening {
  const { all, grain } = solid;
  const { value } = all.read(point);
  solid.probe(point, Number.POSITIVE_INFINITY, out, value > grain ? solid.size : 0, true);
  out.error = Math.min(out.error, Math.abs(out.distance - value) + grain);
  return opening.set(all, value > grain ? point : scratch.get().local.addScaled(out.pointA, out.normal, grain), grain);
}

/** Cells that hold the solid's part of one, if a point of it is outside. All are as seen from outside `frame`. */
export function carveOutside({ all, grain }: CsgBody, cell: Cell, frame: Frame, point: Vector): Cell[] | null {
  const { local, opening } = scratch.get();
  const { value } = all.read(frame.toLocal(point, local));
  const inUnion = all.decisive instanceof Group;
  // An opening stands a little off the solid, and must hold the point to part it off.
  if (value < (inUnion ? 2 * STANDOFF * grain : -grain / 2)) return null;
  const inner = moveCell(new Cell().copy(cell), invert(frame));
  const parts = inUnion
    ? opening.set(all, local, grain).takeFrom(inner)
    : new Region(inner, all, grain).divide(local).map((part) => part.cell);
  return parts?.map((part) => moveCell(part, frame)) ?? null;
}

/** The most that a couple's depth can be, where one body is pressed into a round cavity of the other. */
export function findMostDepth({ a, b, frame }: Couple): number {
  return -Math.max(findClearance(a.body, b.body, frame), findClearance(b.body, a.body, invert(frame)));
}

/** The best bound from the cavities that the whole of a body is outside. `frame` is where the other is. */
function findClearance(body: Body, other: Body, frame: Frame): number {
  let most = Number.NEGATIVE_INFINITY;
  if (body.form !== Form.Implicit || (other.form !== Form.Convex && other.form !== Form.Implicit)) return most;
  for (const region of (body as CsgBody).regions()) {
    for (const term of region.all.terms) {
      const cavity = term instanceof Literal && term.sign < 0 ? Cavity.of(term) : null;
      if (cavity === null) continue;
      const clearance =
        other.form === Form.Convex
          ? cavity.clearance((other as ConvexBody).core, frame)
          : cavity.clearanceOfAll((other as CsgBody).all, frame);
      if (clearance > most && !isBlindBore(term as Literal, region)) most = clearance;
    }
  }
  return most;
}

/** Whether a cutter is a cylinder that some of a region lies past an end of. */
function isBlindBore(cutter: Literal, { cell, grain }: Region): boolean {
  if (cutter.piece.core?.kind !== Kind.Cylinder) return false;
  return takeBeyondFaces(new Cell().copy(cell), cutter, ENDS, grain)[0].length > 0;
}

function moveCell(cell: Cell, frame: Frame): Cell {
  const corner = new Vector();
  for (let at = 0; at < 3 * cell.count; at += 3)
    frame.toOuter(corner.load(cell.corners, at), corner).store(cell.corners, at);
  return cell;
}
