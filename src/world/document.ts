// Scene JSON in either space: checking, reading and writing. What version 1 means must never change.
import { readObject, toList } from '../core/checks.ts';
import { type ErrorCode, OsculateError, refuse } from '../core/errors.ts';
import { PoseLayout, PoseReader, setIdentity } from './pose.ts';
import type { AnyShape, Geometry, PoseIn } from './space.ts';

const VERSION = 1;

export const DEFAULT_LAYER = 1;
export const DEFAULT_MASK = 0xffffffff;

/** What a body holds besides its shape and pose. */
export interface BodyTraits<Data = unknown> {
  /** A label, kept in scene JSON. */
  name?: string;
  /** Two fixed bodies never pair. A fixed body can still be moved. */
  fixed?: boolean;
  /** The groups that the body is in, as 32 bits. 1 by default. */
  layer?: number;
  /** The groups that the body pairs with, as 32 bits. All by default. */
  mask?: number;
  /** A sensor is in `pairs`, `events` and `overlapping`, and in no other answer: it stops nothing. */
  sensor?: boolean;
  /** To `moveAndSlide`, the body holds only what comes down on it from above. */
  oneWay?: boolean;
  /** Anything of yours. It is kept as given, not copied. */
  data?: Data;
}

/** One collider of a scene, with its shape in the form `S`. */
export interface SceneCollider<S, Data = unknown> extends BodyTraits<Data> {
  shape: S;
  position?: number[];
  rotation?: number[] | number;
}

/** A scene as plain data. A collider's shape is inline, or a key of `shapes`. */
export interface SceneJSON<Data = unknown> {
  version: number;
  dimensions?: 2 | 3;
  unit?: string | null;
  shapes?: Record<string, object>;
  colliders: SceneCollider<string | object, Data>[];
}

/** A shape that is not built yet. Colliders that name the same key share one of these. */
export interface ShapeSource {
  json: Record<string, unknown>;
  /** Where it stands in the document, for messages. */
  path: string;
}

/** A checked scene whose shapes are still JSON. */
export interface SceneDocument {
  unit: string | null;
  colliders: SceneCollider<ShapeSource>[];
}

/** Checks a set of 32 bits, signed or not, so that `~2` serves as a mask. */
export function readBits(value: unknown, name: string, code: ErrorCode = 'INVALID_ARGUMENT'): number {
  if (typeof value !== 'number' || (value !== (value | 0) && value !== value >>> 0)) {
    refuse(code, name, 'a whole number that fits 32 bits', value);
  }
  return value;
}

export function checkTraits(traits: BodyTraits, path: string, code: ErrorCode): void {
  const { name, layer, mask } = traits;
  if (name !== undefined && typeof name !== 'string') refuse(code, `${path}.name`, 'a string', name);
  for (const key of ['fixed', 'sensor', 'oneWay'] as const) {
    const flag = traits[key];
    if (flag !== undefined && typeof flag !== 'boolean') refuse(code, `${path}.${key}`, 'true or false', flag);
  }
  if (layer !== undefined) readBits(layer, `${path}.layer`, code);
  if (mask !== undefined) readBits(mask, `${path}.mask`, code);
}

export function readUnit(unit: unknown, name: string, code: ErrorCode): string | null {
  if (unit === undefined || unit === null) return null;
  if (typeof unit !== 'string') refuse(code, name, "a string such as 'mm'", unit);
  return unit;
}

function parse(text: string): unknown {
  try {
    // Windows editors put a byte order mark first.
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (cause) {
    throw new OsculateError('INVALID_FILE', `The scene is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

function checkVersion(version: unknown): void {
  if (Number.isInteger(version) && (version as number) > VERSION) {
    const message = `The scene is version ${version}, but this release reads up to version ${VERSION}. Update osculate.`;
    throw new OsculateError('UNSUPPORTED_FORMAT', message);
  }
  if (version !== VERSION) refuse('INVALID_FILE', 'scene.version', `${VERSION}`, version);
}

function readSource(json: unknown, path: string): ShapeSource {
  return { json: readObject(json as ShapeSource['json'], path, '{ "type": "sphere", ... }', 'INVALID_FILE'), path };
}

/** Checks everything in a scene, given as text or as parsed data, but the insides of its shapes. */
export function readSceneDocument(json: unknown, dimensions: 2 | 3): SceneDocument {
  const given = (typeof json === 'string' ? parse(json) : json) as SceneJSON;
  const scene = readObject(given, 'scene', '{ "version": 1, "colliders": [] }', 'INVALID_FILE');
  checkVersion(scene.version);
  if ((scene.dimensions ?? dimensions) !== dimensions) {
    const wanted = `${dimensions} here ('osculate' opens 3D scenes, and 'osculate/2d' opens 2D ones)`;
    refuse('INVALID_FILE', 'scene.dimensions', wanted, scene.dimensions);
  }
  const shapes = readObject(scene.shapes ?? {}, 'scene.shapes', '{ "ball": { "type": ... } }', 'INVALID_FILE');
  const sources = new Map(Object.entries(shapes).map(([key, shape]) => [key, readSource(shape, `shapes.${key}`)]));
  if (!Array.isArray(scene.colliders)) refuse('INVALID_FILE', 'scene.colliders', 'an array', scene.colliders);
  const pose = setIdentity(new Float64Array(PoseLayout.Size), dimensions);
  const colliders = Array.from(scene.colliders, (entry, index) => {
    const path = `colliders[${index}]`;
    const { name, shape, position, rotation, fixed, layer, mask, sensor, oneWay, data } = readObject(
      entry,
      path,
      '{ "shape": ... }',
      'INVALID_FILE',
    );
    checkTraits(entry, path, 'INVALID_FILE');
    new PoseReader(path).read(entry, dimensions, pose);
    const source = typeof shape === 'string' ? sources.get(shape) : readSource(shape, `${path}.shape`);
    if (!source) refuse('INVALID_FILE', `${path}.shape`, 'a key of scene.shapes', shape);
    return withoutUndefined({ name, shape: source, position, rotation, fixed, layer, mask, sensor, oneWay, data });
  });
  return { unit: readUnit(scene.unit, 'scene.unit', 'INVALID_FILE'), colliders };
}

/** Builds each shape of a scene once. An error says which shape it was. */
export function buildColliders<S>(document: SceneDocument, shapeFromJSON: (json: never) => S): SceneCollider<S>[] {
  const built = new Map<ShapeSource, S>();
  const build = (source: ShapeSource): S => {
    try {
      return shapeFromJSON(source.json as never);
    } catch (cause) {
      if (!(cause instanceof OsculateError)) throw cause;
      const hint =
        source.json.type === 'file' ? " A scene that names files opens with loadScene of 'osculate/io'." : '';
      throw new OsculateError(cause.code, `In ${source.path}: ${cause.message}${hint}`, { cause });
    }
  };
  return document.colliders.map((collider) => {
    const shape = built.get(collider.shape) ?? build(collider.shape);
    built.set(collider.shape, shape);
    return { ...collider, shape };
  });
}

/** Writes each shape once, however many colliders share it, and leaves out traits that have their default. */
export function writeScene<Data>(
  colliders: Iterable<BodyTraits<Data> & PoseIn<Geometry> & { shape: AnyShape }>,
  dimensions: 2 | 3,
  unit: string | null,
): SceneJSON<Data> {
  const keys = new Map<AnyShape, string>();
  const entries = Array.from(
    colliders,
    ({ name, shape, position, rotation, fixed, layer, mask, sensor, oneWay, data }) => {
      const key = keys.get(shape) ?? `${shape.type}${keys.size + 1}`;
      keys.set(shape, key);
      return withoutUndefined({
        name,
        shape: key,
        position: position && Array.from(toList(position)),
        rotation: typeof rotation === 'object' ? Array.from(toList(rotation)) : rotation,
        fixed: fixed || undefined,
        layer: layer === DEFAULT_LAYER ? undefined : layer,
        mask: mask === DEFAULT_MASK ? undefined : mask,
        sensor: sensor || undefined,
        oneWay: oneWay || undefined,
        data,
      });
    },
  );
  const shapes = Object.fromEntries(Array.from(keys, ([shape, key]) => [key, shape.toJSON()]));
  return withoutUndefined({ version: VERSION, dimensions, unit: unit ?? undefined, shapes, colliders: entries });
}

function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
