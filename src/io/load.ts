import { readChoice, readObject } from '../base/checks.ts';
import { refuse } from '../base/errors.ts';
import { mesh } from '../concave/public.ts';
import { type FileFormat, FORMATS } from './readers/detect.ts';
import { type NamedCollider, openScene } from './scene.ts';
import { type FileInput, type FileResolver, openSource } from './sources/source.ts';

/** How `loadScene` reads a file. */
export interface LoadOptions {
  /** By default it is found from the contents and the extension. */
  format?: FileFormat;
  /** Passed to `mesh` for every part. By default a part is solid when it is closed and wound outward. */
  solid?: boolean;
  /** Supplies the files that this one names, such as a glTF's `.bin`, in place of the disk or the server. */
  resolve?: FileResolver;
}

/** What a file holds. */
export interface LoadedScene {
  /** One for each part. Instances share a shape. */
  colliders: NamedCollider[];
  /** The unit of all lengths, where the file or its format states one. */
  unit: string | null;
  /** What was left out, or looked wrong but could be read. */
  warnings: string[];
}

/** Reads STL, OBJ, PLY, glTF, GLB, COLLADA or scene JSON from a path, a URL or bytes. */
export async function loadScene(source: FileInput, options: LoadOptions = {}): Promise<LoadedScene> {
  const { format, solid, resolve } = readObject(options, 'options', "{ format: 'stl' }", 'INVALID_ARGUMENT');
  if (format !== undefined) readChoice(format, 'options.format', FORMATS);
  checkMeshOptions(solid, resolve);
  const { unit, warnings, build } = await openScene(await openSource(source, resolve), format);
  return { colliders: await build((geometry) => mesh({ ...geometry, solid })), unit, warnings };
}

/** @internal */
export function checkMeshOptions(solid: unknown, resolve: unknown): void {
  if (solid !== undefined && typeof solid !== 'boolean') {
    refuse('INVALID_ARGUMENT', 'options.solid', 'true or false', solid);
  }
  if (resolve !== undefined && typeof resolve !== 'function') {
    refuse('INVALID_ARGUMENT', 'options.resolve', 'a function from a path to bytes', resolve);
  }
}
