// From files to colliders, in two steps, so that a caller can see every file's unit before any shape is built.
import { describe, OsculateError } from '../base/errors.ts';
import { compound } from '../concave/shapes/compound.ts';
import { readMesh } from '../concave/shapes/mesh.ts';
import { shapeFromJSON } from '../formats/json.ts';
import { scaled } from '../shapes/scaled.ts';
import type { Shape } from '../shapes/shape.ts';
import { buildColliders, readSceneDocument, type SceneCollider, type SceneJSON } from '../world/document.ts';
import { inFile } from './model/faults.ts';
import type { Geometry, Model } from './model/model.ts';
import { convert, readUnit } from './model/units.ts';
import { detectFormat, type FileFormat } from './readers/detect.ts';
import { parseJSON } from './readers/json.ts';
import { readModel } from './readers/read.ts';
import type { Source } from './sources/source.ts';

/** A part of a file. Scene JSON may also give it `fixed`, `layer`, `mask` and `data`. */
export interface NamedCollider extends Omit<SceneCollider<Shape>, 'rotation'> {
  /** As in the file, so names may repeat. */
  name: string;
  position: number[];
  rotation: number[];
}

/**
 * Makes the shape of some triangles, once for all the instances that share them. In scene JSON they need not be a whole
 * part, but may be a piece of another shape.
 */
export type ShapeMaker = (geometry: Geometry, name: string, isWholePart: boolean) => Shape;

/** A file that has been read and checked. */
export interface OpenScene {
  unit: string | null;
  warnings: string[];
  /** Builds the colliders, with every length multiplied by `scale`. */
  build(makeShape: ShapeMaker, scale?: number): Promise<NamedCollider[]>;
}

export async function openScene(source: Source, given?: FileFormat): Promise<OpenScene> {
  const format = await inFile(source.name, () => detectFormat(source, given));
  if (format === 'json') return inFile(source.name, () => openSceneJSON(source));
  const model = await readModel(source, format);
  const build: OpenScene['build'] = (makeShape, scale = 1) =>
    inFile(source.name, () => buildModel(model, (geometry, name) => makeShape(geometry, name, true), scale));
  return { unit: model.unit, warnings: model.warnings, build };
}

type BoundMaker = (geometry: Geometry, name: string) => Shape;

function buildModel({ parts }: Model, makeShape: BoundMaker, scale: number): NamedCollider[] {
  const shapes = new Map<Geometry, Shape>();
  return parts.map(({ name, geometry, position, rotation }) => {
    const { vertices, indices } = geometry;
    const shape =
      shapes.get(geometry) ??
      makeShape(scale === 1 ? geometry : { vertices: vertices.map((x) => x * scale), indices }, name);
    shapes.set(geometry, shape);
    return { name, shape, position: position.map((x) => x * scale), rotation };
  });
}

async function openSceneJSON(source: Source): Promise<OpenScene> {
  const json = parseJSON(source.bytes);
  // A string here would be parsed a second time.
  const document = readSceneDocument(typeof json === 'string' ? [json] : json, 3);
  const { unit } = document;
  const models = new Map<string, Model>();
  const files: ShapeRecord[] = [];
  for (const shape of new Set(document.colliders.map((collider) => collider.shape))) {
    for (const file of fileShapes(shape.json)) {
      const path = await inFile(shape.path, () => pathOf(file));
      files.push(file);
      if (!models.has(path)) models.set(path, await inFile(shape.path, async () => readModel(await source.open(path))));
    }
  }

  const build = (makeShape: ShapeMaker, scale: number): NamedCollider[] => {
    const makePiece: BoundMaker = (geometry, name) => makeShape(geometry, name, false);
    const shapes = new Map([...models].map(([path, model]) => [path, shapeOfModel(model, unit, makePiece)]));
    const names = new Map(document.colliders.map(({ name, shape }) => [shape.json, name || shape.path]));
    const colliders = buildColliders(document, (json: ShapeRecord) => {
      const withMeshes = mapShapes(json, (inner) => {
        if (inner.type === 'file') return shapes.get(pathOf(inner));
        if (inner.type !== 'mesh' || inner.solid !== undefined) return inner;
        return makePiece(readMesh(inner as never, 'mesh'), names.get(json) ?? '');
      });
      const shape = shapeFromJSON(withMeshes);
      return scale === 1 ? shape : scaled({ shape, scale });
    });
    return colliders.map(({ name, position = [0, 0, 0], rotation = [0, 0, 0, 1], ...rest }, i) => ({
      ...rest,
      name: name || `colliders[${i}]`,
      position: Array.from(position, (x) => x * scale),
      rotation: rotation as number[],
    }));
  };
  const warnings = [
    ...strayFields((json as SceneJSON).colliders, 'A collider', COLLIDER_FIELDS),
    ...strayFields(files, 'A "file" shape', ['type', 'path']),
    ...[...models.values()].flatMap((model) => model.warnings),
  ];
  return { unit, warnings, build: (makeShape, scale = 1) => inFile(source.name, () => build(makeShape, scale)) };
}

const COLLIDER_FIELDS = ['name', 'shape', 'position', 'rotation', 'fixed', 'layer', 'mask', 'data'];

/** A mistyped `position`, or a `scale`, would otherwise misplace a part without a word. */
function strayFields(records: object[], kind: string, fields: string[]): string[] {
  const strays = new Set(records.flatMap((record) => Object.keys(record).filter((key) => !fields.includes(key))));
  return Array.from(strays, (key) => `the field ${describe(key)} is left out. ${kind} has ${fields.join(', ')}.`);
}

/** A whole file as one shape. Where both it and the scene state a unit, it is brought into the scene's. */
function shapeOfModel(model: Model, unit: string | null, makeShape: BoundMaker): Shape {
  const scale = unit && model.unit ? convert(1, readUnit(model.unit, 'unit'), readUnit(unit, 'scene.unit')) : 1;
  const children = buildModel(model, makeShape, scale);
  const [{ shape, position, rotation }] = children;
  const isInPlace = [...position, ...rotation.slice(0, 3)].every((x) => x === 0);
  return children.length === 1 && isInPlace ? shape : compound({ children });
}

type ShapeRecord = Record<string, unknown>;

function fileShapes(json: ShapeRecord): ShapeRecord[] {
  const found: ShapeRecord[] = [];
  mapShapes(json, (inner) => inner.type === 'file' && found.push(inner));
  return found;
}

function pathOf({ path }: ShapeRecord): string {
  if (typeof path === 'string' && path !== '') return path;
  throw new OsculateError('INVALID_FILE', 'a shape of type "file" needs a "path", such as "part.stl".');
}

/** Three levels of JSON for each level of shapes. Anything deeper is left for `shapeFromJSON` to refuse. */
const DEEPEST = 256;

/** A copy of a shape's JSON in which `replace` has had each shape and collider, the innermost first. */
function mapShapes(json: unknown, replace: (inner: ShapeRecord) => unknown, depth = 0): unknown {
  if (typeof json !== 'object' || json === null || depth > DEEPEST) return json;
  if (Array.isArray(json)) return json.map((child) => mapShapes(child, replace, depth + 1));
  const copy: ShapeRecord = { ...json };
  for (const key of ['shape', 'a', 'b', 'children']) {
    if (key in copy) copy[key] = mapShapes(copy[key], replace, depth + 1);
  }
  return replace(copy);
}
