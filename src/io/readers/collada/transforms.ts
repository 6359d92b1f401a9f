// COLLADA's units and transforms.
import { describe } from '../../../core/errors.ts';
import { cos, sin } from '../../../math/elementary.ts';
import { Vector } from '../../../math/vector.ts';
import { type Affine, affineOf, compose, IDENTITY, scaling } from '../../model/placement.ts';
import { parseDecimal } from '../numbers.ts';
import type { XMLElement } from '../xml.ts';
import { affineOfRows, readList } from './lists.ts';

const ORIGIN = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];

/** In metres. Below the root, an <asset> must be the first child. */
export function statedUnit(holder: XMLElement): number | undefined {
  const unit = (holder.tag === 'COLLADA' ? holder.child('asset') : holder.children[0])?.child('unit');
  const text = unit?.attributes.meter;
  if (!unit || text === undefined) return undefined;
  const metres = parseDecimal(text.trim().replace(',', '.'));
  return metres > 0 ? metres : unit.refuse(`"meter" of <unit> must be a positive number, but is ${describe(text)}.`);
}

/** An element's own unit replaces the one around it. */
export function unitAt(element: XMLElement | undefined): number {
  return element ? (statedUnit(element) ?? unitAt(element.parent)) : 1;
}

/** All of an element's transforms, as a map of metres if its unit is `metres` long. */
export function localMap({ children }: XMLElement, metres: number): Affine {
  const maps = children.map(readTransform).filter((map) => map !== null);
  return maps.reduce(compose, IDENTITY).map((entry, i) => (i < 9 ? entry : entry * metres));
}

/** From an element's own unit into the world's metres. Undefined outside a scene. */
export function worldMap(element: XMLElement | undefined): Affine | undefined {
  let map = scaling(unitAt(element));
  for (let node = element; node; node = node.parent) {
    if (node.tag === 'visual_scene') return map;
    map = compose(localMap(node, unitAt(node)), map);
  }
  return undefined;
}

function readTransform(element: XMLElement): Affine | null {
  const { tag } = element;
  if (tag === 'translate') return affineOf(readList(element, 3), UNTURNED);
  if (tag === 'scale') return affineOf(ORIGIN, UNTURNED, readList(element, 3));
  if (tag === 'rotate') {
    const [x, y, z, degrees] = readList(element, 4);
    const [axis, half] = [new Vector(x, y, z), (degrees * Math.PI) / 360];
    return axis.normalize() ? affineOf(ORIGIN, [...axis.scale(axis, sin(half)).toTuple(), cos(half)]) : null;
  }
  if (tag === 'lookat') return readLookAt(readList(element, 9));
  if (tag === 'skew') element.refuse('<skew> is not read. Export with transforms baked into matrices.');
  return tag === 'matrix' || tag === 'bind_shape_matrix' ? affineOfRows(readList(element, 16)) : null;
}

/** From an eye, the point that it looks at along -Z, and which way is up. */
function readLookAt(numbers: Float64Array): Affine {
  const [eye, back, up] = [0, 3, 6].map((at) => new Vector().load(numbers, at));
  back.subtract(eye, back).normalize();
  const right = new Vector().cross(up, back);
  right.normalize();
  return [right, up.cross(back, right), back, eye].flatMap((column) => column.toTuple());
}
