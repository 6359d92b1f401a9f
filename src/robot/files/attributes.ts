// What URDF and SRDF share: the root, and attributes that hold names, numbers and poses.
import { describe, OsculateError } from '../../base/errors.ts';
import { parseDecimal } from '../../io/readers/numbers.ts';
import { parseXML, type XMLElement } from '../../io/readers/xml.ts';
import { Vector } from '../../math/vector.ts';
import { Placement } from '../kinematics/placement.ts';

/** The elements that bear on collisions. Macros left anywhere else do no harm. */
const READ = new Set(['link', 'joint', 'collision', 'geometry']);

/** The elements and attributes that are read, but whose absence is no error. */
const OPTIONAL = new Set('link joint collision origin xyz rpy axis mimic multiplier offset scale'.split(' '));

export function parseRobotXML(bytes: Uint8Array): XMLElement {
  const root = parseXML(bytes);
  if (root.tag !== 'robot') {
    const advice = root.tag === 'html' ? 'Download the raw file.' : 'Convert it to URDF.';
    throw new OsculateError('UNSUPPORTED_FORMAT', `the root element is ${describe(root.tag)}, not "robot". ${advice}`);
  }
  checkElements(root);
  return root;
}

/** Refuses what would be passed over without a word, and leave the robot short of a part or an offset. */
function checkElements({ children }: XMLElement): void {
  for (const child of children) {
    if (child.tag.startsWith('xacro:')) refuseXacro(child, child.tag);
    const miscased = [child.tag, ...Object.keys(child.attributes)].find(
      (word) => OPTIONAL.has(word.toLowerCase()) && !OPTIONAL.has(word),
    );
    if (miscased) child.refuse(`${describe(miscased)} must be written in lower case.`);
    if (READ.has(child.tag)) checkElements(child);
  }
}

function refuseXacro({ place }: XMLElement, text: string): never {
  const remedy = 'Expand the file first: xacro robot.urdf.xacro > robot.urdf';
  throw new OsculateError('UNSUPPORTED_FORMAT', `${place}: ${describe(text)} is unexpanded xacro. ${remedy}`);
}

export function readText(element: XMLElement, name: string): string {
  const text = element.needAttribute(name);
  if (/\$[{(]/.test(text)) refuseXacro(element, text);
  return text;
}

/** Without `usual`, the attribute is required. `counts` are the lengths that the list may have. */
export function readNumbers(element: XMLElement, name: string, counts: number[], usual?: number[]): number[] {
  if (usual && !element.attributes[name]?.trim()) return usual;
  const text = readText(element, name);
  const numbers = text.trim().split(/\s+/).map(parseDecimal);
  if (counts.includes(numbers.length) && !numbers.some(Number.isNaN)) return numbers;
  const wanted = counts[0] === 1 ? 'a number' : `${counts[0]} numbers with spaces between them`;
  const point = text.includes(',') ? ', with decimal points and no commas' : '';
  return element.refuse(`"${name}" of <${element.tag}> must be ${wanted}${point}, but is ${describe(text)}.`);
}

export function readNumber(element: XMLElement, name: string, usual?: number): number {
  return readNumbers(element, name, [1], usual === undefined ? undefined : [usual])[0];
}

/** The `<origin>` of a joint or a collision element. Roll, pitch and yaw turn about the fixed X, Y and Z, in that order. */
export function readOrigin(holder: XMLElement): Placement {
  const origin = holder.child('origin');
  if (!origin) return new Placement();
  const position = readNumbers(origin, 'xyz', [3], [0, 0, 0]);
  const rotation = readNumbers(origin, 'quat_xyzw', [4], [0, 0, 0, 1]);
  if (rotation.every((x) => x === 0)) origin.refuse('"quat_xyzw" must not be zero.');
  if (origin.attributes.rpy && origin.attributes.quat_xyzw) origin.refuse('give "rpy" or "quat_xyzw", not both.');
  const turned = new Placement();
  for (const [i, angle] of readNumbers(origin, 'rpy', [3], [0, 0, 0]).entries()) {
    turned.setProduct(new Placement().setTurn(new Vector(+(i === 0), +(i === 1), +(i === 2)), angle), turned);
  }
  return turned.setProduct(new Placement().read({ position, rotation }, 'origin'), turned);
}
