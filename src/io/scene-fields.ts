// The fields of scene JSON. A misspelt one would be dropped, and misplace a part or hide a clash, so it gets a warning.
import { unknownName } from './unknown-names.ts';

const SCENE = 'version dimensions unit shapes colliders $schema';
const CHILD = 'shape position rotation name';
const COLLIDER = `${CHILD} id fixed layer mask sensor oneWay data`;

/** Beside `type`. */
export const SHAPE_FIELDS = /* @__PURE__ */ new Map(
  Object.entries({
    file: 'path',
    sphere: 'radius',
    box: 'halfExtents',
    ellipsoid: 'radii',
    capsule: 'halfHeight radius from to',
    cylinder: 'halfHeight radius',
    cone: 'halfHeight radius',
    convexHull: 'points',
    minkowskiSum: 'a b',
    minkowskiDifference: 'a b',
    rounded: 'shape radius',
    scaled: 'shape scale',
    halfSpace: 'normal',
    mesh: 'vertices indices solid',
    deformableMesh: 'vertices indices solid',
    heightfield: 'rows columns heights size holes',
    pointCloud: 'points radius',
    voxels: 'cells size',
    compound: 'children',
    csg: 'operation children',
    distanceField: 'values resolution min max',
    nurbsCurve: 'controlPoints degree knots weights radius tolerance',
    nurbsSurface: 'controlPoints degreeU degreeV knotsU knotsV weights solid tolerance',
  }),
);

type Fields = Record<string, unknown>;

/** A program that adds a field of its own adds it everywhere, so each is reported only where it first stands. */
export function unknownFields(scene: Fields): string[] {
  const warnings = new Map<string, string>();
  const check = (record: Fields, fields: string, path: string): void => {
    const known = fields.split(' ');
    for (const key of Object.keys(record)) {
      if (known.includes(key) || warnings.has(`${fields}:${key}`)) continue;
      warnings.set(`${fields}:${key}`, `${path}: ${unknownName('field', key, known)}`);
    }
  };
  check(scene, SCENE, 'scene');
  // Grows as nested shapes are found. What is no object is left for the constructors to refuse.
  const pending: [record: unknown, path: string, holderFields?: string][] = [
    ...Object.entries(Object(scene.shapes)).map(([key, shape]): [unknown, string] => [shape, `shapes.${key}`]),
    ...(scene.colliders as unknown[]).map((entry, i): [unknown, string, string] => [
      entry,
      `colliders[${i}]`,
      COLLIDER,
    ]),
  ];
  for (const [value, path, holderFields] of pending) {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) continue;
    const record = value as Fields;
    const own = SHAPE_FIELDS.get(record.type as string);
    const fields = holderFields ?? (own && `type ${own}`);
    if (fields) check(record, fields, path);
    pending.push([record.shape, `${path}.shape`], [record.a, `${path}.a`, CHILD], [record.b, `${path}.b`, CHILD]);
    if (!Array.isArray(record.children)) continue;
    for (const [i, child] of record.children.entries()) pending.push([child, `${path}.children[${i}]`, CHILD]);
  }
  return [...warnings.values()];
}
