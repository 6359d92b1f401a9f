// The names that URDF and SRDF have. A misspelt one would be passed over, and leave the robot short of a part or an
// offset, so it earns a warning.
import { describe } from '../../core/errors.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { unknownName } from '../../io/unknown-names.ts';
import { refuseXacro } from './attributes.ts';

/** For each element that is read: its children and its attributes, those of other tools included. */
export type Schema = ReadonlyMap<string, { children: string[]; attributes: string[] }>;

export const SHAPES = ['box', 'sphere', 'cylinder', 'capsule', 'mesh', 'drake:capsule', 'drake:ellipsoid'];

function schemaOf(entries: Record<string, [children: string, attributes: string]>): Schema {
  const words = (text: string): string[] => text.split(' ').filter(Boolean);
  return new Map(
    Object.entries(entries).map(([tag, [children, attributes]]) => [
      tag,
      { children: words(children), attributes: words(attributes) },
    ]),
  );
}

export const URDF = /* @__PURE__ */ schemaOf({
  robot: ['link joint material transmission gazebo ros2_control sensor mujoco webots frame loop_joint deformable', ''],
  link: [
    'collision visual inertial contact material sensor gazebo self_collision_checking collision_checking self_filter',
    'name type concave',
  ],
  collision: ['origin geometry material contact_coefficients surface verbose max_contacts', 'name group mask concave'],
  geometry: [SHAPES.join(' '), 'name'],
  joint: [
    'parent child origin axis limit mimic dynamics calibration safety_controller joint_properties hardware gazebo',
    'name type dont_collapse',
  ],
  origin: ['', 'xyz rpy quat_xyzw'],
  parent: ['', 'link'],
  child: ['', 'link'],
  axis: ['', 'xyz rpy'],
  limit: ['', 'lower upper effort velocity acceleration deceleration jerk'],
  mimic: ['', 'joint multiplier offset'],
  mesh: ['', 'filename scale'],
  box: ['', 'size'],
  sphere: ['', 'radius'],
  cylinder: ['', 'radius length'],
  capsule: ['', 'radius length'],
});

export const SRDF = /* @__PURE__ */ schemaOf({
  robot: [
    'disable_collisions enable_collisions disable_default_collisions group group_state end_effector virtual_joint passive_joint link_sphere_approximation joint_property',
    '',
  ],
  disable_collisions: ['', 'link1 link2 reason'],
  enable_collisions: ['', 'link1 link2 reason'],
  disable_default_collisions: ['', 'link reason'],
});

/** The elements and attributes that are read, but whose absence is no error. */
const OPTIONAL = new Set('link joint collision origin xyz rpy axis mimic multiplier offset scale'.split(' '));
/** Any other name with this prefix calls a macro. Old versions of xacro left unknown calls in the URDFs that they wrote. */
const DIRECTIVE = /^xacro:(include|macro|property|arg|if|unless|insert_block|call|element|attribute)$/;
const MOST_WARNINGS = 20;

/** Every child of the elements that are read, with its parent. Macros or slips anywhere else do no harm. */
function* visit(parent: XMLElement, schema: Schema): Generator<[child: XMLElement, parent: XMLElement]> {
  for (const child of parent.children) {
    yield [child, parent];
    if (schema.has(child.tag) && schema.get(parent.tag)?.children.includes(child.tag)) yield* visit(child, schema);
  }
}

export function hasMacros(root: XMLElement, schema: Schema): boolean {
  for (const [{ tag, attributes }] of visit(root, schema)) {
    if (DIRECTIVE.test(tag) || (schema.has(tag) && /\$[{(]/.test(Object.values(attributes).join()))) return true;
  }
  return false;
}

/** Each slip is warned of once. Names with a prefix belong to other tools. */
export function checkNames(root: XMLElement, schema: Schema, warn: (message: string) => void): void {
  const seen = new Set<string>();
  const check = (element: XMLElement, kind: string, name: string, holder: string, known: string[]): void => {
    if (known.includes(name) || /:|^xmlns$/.test(name)) return;
    if (OPTIONAL.has(name.toLowerCase()) && !OPTIONAL.has(name))
      element.refuse(`${describe(name)} must be written in lower case.`);
    const key = [holder, kind, name].join();
    if (seen.has(key) || seen.size === MOST_WARNINGS) return;
    seen.add(key);
    const cause = known.length > 0 ? unknownName(kind, name, known) : `the ${kind} ${describe(name)} is left out.`;
    warn(`${element.place}: in <${holder}>, ${cause}`);
  };
  for (const [element, parent] of visit(root, schema)) {
    const { tag } = element;
    if (DIRECTIVE.test(tag)) refuseXacro(element, tag);
    if (tag.startsWith('xacro:'))
      warn(`${element.place}: ${describe(tag)} calls a macro that is not defined, and is left out.`);
    const siblings = schema.get(parent.tag)?.children ?? [];
    check(element, 'element', tag, parent.tag, siblings);
    const known = siblings.includes(tag) && schema.get(tag)?.attributes;
    if (known) for (const name of Object.keys(element.attributes)) check(element, 'attribute', name, tag, known);
  }
}
