// From files to colliders, in two steps, so that a caller can see every file's unit before any shape is built.

import { OsculateError } from '../core/errors.ts';
import type { Shape } from '../geometry/shape.ts';
import { LinearMap } from '../math/linear-map.ts';
import { compound } from '../shapes/compound.ts';
import { Mesh, meshInstance, readMesh } from '../shapes/mesh/mesh.ts';
import { pointCloud } from '../shapes/point-cloud.ts';
import { shapeFromJSON } from '../shapes/registry.ts';
import { scaled } from '../shapes/scaled.ts';
import { buildColliders, readSceneDocument, type SceneCollider } from '../world/document.ts';
import { inFile } from './model/faults.ts';
import { numberRepeats } from './model/ids.ts';
import type { Geometry, Model } from './model/model.ts';
import { buildShape } from './model/tessellation.ts';
import { convert, readUnit } from './model/units.ts';
import { detectFormat } from './readers/detect.ts';
import { parseJSON } from './readers/json.ts';
import { type ReadOptions, readModel } from './readers/read.ts';
import { unknownFields } from './scene-fields.ts';
import type { Source } from './sources/source.ts';

/** A part of a file. Scene JSON may also give it `fixed`, `layer`, `mask` and `data`. */
export interface NamedCollider extends Omit<SceneCollider<Shape>, 'rotation'> {
  /** As in the file, so names may repeat. */
  name: string;
  /** Unique in its file: IFC's GlobalId, or else the path through the assembly, with `#2`, `#3`... after a repeat. */
  id: string;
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

export async function openScene(source: Source, options: ReadOptions = {}): Promise<OpenScene> {
  const format = await inFile(source.name, () => detectFormat(source, options.format));
  if (format === 'json') return inFile(source.name, () => openSceneJSON(source, options));
  const model = await readModel(source, { ...options, format });
  const build: OpenScene['build'] = (makeShape, scale = 1) =>
    inFile(source.name, () => buildModel(model, (geometry, name) => makeShape(geometry, name, true), scale));
  return { unit: model.unit, warnings: model.warnings, build };
}

type BoundMaker = (geometry: Geometry, name: string) => Shape;

function buildModel({ parts }: Model, makeShape: BoundMaker, scale: number): NamedCollider[] {
  const shapes = new Map<Geometry, Shape>();
  const ids = numberRepeats(parts.map(({ id, name }) => id || name));
  const shapeOf = (geometry: Geometry, name: string): Shape => {
    const shape = shapes.get(geometry) ?? newShape(geometry, name);
    shapes.set(geometry, shape);
    return shape;
  };
  const newShape = (geometry: Geometry, name: string): Shape => {
    const { instanceOf } = geometry;
    const original = instanceOf && shapeOf(instanceOf.original, name);
    if (instanceOf && original instanceof Mesh) return meshInstance(original, LinearMap.fromArray(instanceOf.stretch));
    const make = (plain: Geometry): Shape =>
      plain.indices.length > 0 ? makeShape(plain, name) : pointCloud({ points: plain.vertices });
    return buildShape(geometry, scale, make);
  };
  return parts.map(({ name, geometry, position, rotation }, i) => ({
    name,
    id: ids[i],
    shape: shapeOf(geometry, name),
    position: position.map((x) => x * scale),
    rotation,
  }));
}

async function openSceneJSON(source: Source, options: ReadOptions): Promise<OpenScene> {
  const json = parseJSON(source.bytes);
  // A string here would be parsed a second time.
  const document = readSceneDocument(typeof json === 'string' ? [json] : json, 3);
  const { unit } = document;
  for (const { path } of Object.values(Object(Object(json).shapes)).flatMap(fileShapes)) {
    if (typeof path === 'string') source.mention?.(path);
  }
  const models = new Map<string, Model>();
  const deflection = (fileUnit: string | null): number | undefined => {
    const length = options.deflection?.(unit);
    return length && length / scaleBetween(fileUnit, unit);
  };
  for (const shape of new Set(document.colliders.map((collider) => collider.shape))) {
    for (const file of fileShapes(shape.json)) {
      const path = await inFile(shape.path, () => pathOf(file));
      if (!models.has(path))
        models.set(
          path,
          await inFile(shape.path, async () =>
            readModel(await source.open(path), { ...options, format: undefined, deflection }),
          ),
        );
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
    const labels = colliders.map(({ name }, i) => name || `colliders[${i}]`);
    const ids = numberRepeats(labels);
    return colliders.map(({ position = [0, 0, 0], rotation = [0, 0, 0, 1], ...rest }, i) => ({
      ...rest,
      name: labels[i],
      id: ids[i],
      position: Array.from(position, (x) => x * scale),
      rotation: rotation as number[],
    }));
  };
  const warnings = [
    ...unknownFields(json as ShapeRecord).map((warning) => `${source.name}: ${warning}`),
    ...[...models.values()].flatMap((model) => model.warnings),
  ];
  return { unit, warnings, build: (makeShape, scale = 1) => inFile(source.name, () => build(makeShape, scale)) };
}

/** A file's numbers are converted only where both it and the scene state a unit. */
function scaleBetween(fileUnit: string | null, sceneUnit: string | null): number {
  return fileUnit && sceneUnit ? convert(1, readUnit(fileUnit, 'unit'), readUnit(sceneUnit, 'scene.unit')) : 1;
}

/** A whole file as one shape. */
function shapeOfModel(model: Model, unit: string | null, makeShape: BoundMaker): Shape {
  const children = buildModel(model, makeShape, scaleBetween(model.unit, unit));
  const [{ shape, position, rotation }] = children;
  const isInPlace = [...position, ...rotation.slice(0, 3)].every((x) => x === 0);
  return children.length === 1 && isInPlace ? shape : compound({ children });
}

type ShapeRecord = Record<string, unknown>;

function fileShapes(json: unknown): ShapeRecord[] {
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
