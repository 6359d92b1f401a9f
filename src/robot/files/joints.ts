import { isCoordinate } from '../../core/checks.ts';
import { describe } from '../../core/errors.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { Vector } from '../../math/vector.ts';
import type { JointDescription, JointType } from '../description.ts';
import { COMPONENTS } from '../kinematics/configuration.ts';
import { toPose } from '../kinematics/pose.ts';
import { listNames, quote, unknownName } from '../names.ts';
import { readNumber, readNumbers, readOrigin, readText } from './attributes.ts';

const TYPES: readonly string[] = ['revolute', 'continuous', 'prismatic', 'fixed', 'planar', 'floating'];

/** SDFormat's default, and the least of the numbers that stand for no limit. */
const NO_LIMIT = 1e16;

/** Reads the `<joint>` elements, given by name. */
export function readJoints(elements: Map<string, XMLElement>, links: Map<string, XMLElement>): JointDescription[] {
  const joints = new Map([...elements].map(([name, element]) => [name, readJoint(name, element, links)]));
  return [...joints.values()].map((joint) =>
    joint.mimic ? { ...joint, mimic: traceMimic(joint, joints, elements.get(joint.name) as XMLElement) } : joint,
  );
}

function readJoint(name: string, element: XMLElement, links: Map<string, XMLElement>): JointDescription {
  const type = readText(element, 'type') as JointType;
  if (!TYPES.includes(type)) {
    element.refuse(`joint ${quote(name)} has the type ${describe(type)}. The types are ${TYPES.join(', ')}.`);
  }
  const [parent, child] = ['parent', 'child'].map((role) => {
    const end = element.needChild(role);
    const link = readText(end, 'link');
    if (links.has(link)) return link;
    return end.refuse(`the ${role} of joint ${quote(name)} is ${unknownName('link', link, [...links.keys()])}`);
  });
  const joint: JointDescription = { name, type, parent, child, ...toPose(readOrigin(element)), axis: [1, 0, 0] };
  // Exporters write a zero axis on fixed joints, where it means nothing.
  if (type === 'fixed') return joint;

  const axis = element.child('axis');
  if (axis && type !== 'floating') {
    const direction = new Vector().copyList(readNumbers(axis, 'xyz', [3], joint.axis));
    if (!direction.normalize()) axis.refuse(`the axis of joint ${quote(name)} must not be zero.`);
    joint.axis = direction.toTuple();
  }
  const limit = element.child('limit');
  if ((type === 'revolute' || type === 'prismatic') && (limit?.attributes.lower || limit?.attributes.upper)) {
    joint.limits = [readLimit(limit, 'lower'), readLimit(limit, 'upper')];
  }
  const mimic = element.child('mimic');
  if (mimic) {
    const [multiplier, offset] = [readNumber(mimic, 'multiplier', 1), readNumber(mimic, 'offset', 0)];
    joint.mimic = { joint: readText(mimic, 'joint'), multiplier, offset };
  }
  return joint;
}

/** Exporters write "inf", or the largest float or double, for no limit. That gives null. */
function readLimit(limit: XMLElement, end: 'lower' | 'upper'): number | null {
  const text = limit.attributes[end] ?? '';
  return /^\s*[-+]?inf(inity)?\s*$/i.test(text) || Math.abs(Number(text)) >= NO_LIMIT
    ? null
    : readNumber(limit, end, 0);
}

/** Follows a chain of mimic joints to the one that leads it. */
function traceMimic(
  follower: JointDescription,
  joints: Map<string, JointDescription>,
  element: XMLElement,
): JointDescription['mimic'] {
  const chain = new Set<string>();
  let [multiplier, offset] = [1, 0];
  for (let joint = follower; ; ) {
    const { name, type, mimic } = joint;
    if (COMPONENTS[type]) element.refuse(`joint ${quote(name)} is ${type}, so it can neither mimic nor be mimicked.`);
    if (!isCoordinate(multiplier) || !isCoordinate(offset))
      element.refuse('the mimic multiplier or offset is too large.');
    if (!mimic) return { joint: name, multiplier, offset };
    if (chain.has(name)) element.refuse(`the joints ${listNames([...chain])} mimic each other in a loop.`);
    chain.add(name);
    offset += multiplier * mimic.offset;
    multiplier *= mimic.multiplier;
    joint =
      joints.get(mimic.joint) ??
      element.refuse(`joint ${quote(name)} mimics ${unknownName('joint', mimic.joint, [...joints.keys()])}`);
  }
}
