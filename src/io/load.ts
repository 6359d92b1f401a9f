import { isCoordinate, readChoice, readObject } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import { mesh } from '../shapes/mesh/mesh.ts';
import { type FileFormat, FORMATS } from './readers/detect.ts';
import { type NamedCollider, openScene } from './scene.ts';
import { type FileInput, type FileResolver, openSource } from './sources/source.ts';

/** How `loadScene` reads a file. */
export interface LoadOptions {
  /** By default it is found from the contents and the extension. */
  format?: FileFormat;
  /** Passed to `mesh` for every part. By default a part is solid when it is closed and wound outward, or the file says so. */
  solid?: boolean;
  /** How far a mesh may stray from a curved STEP or IFC surface, in the file's unit. By default it scales with each part. */
  deflection?: number;
  /** For STEP in a browser: what `await occtimportjs()` gives. Node finds the package itself. */
  occt?: object;
  /** For IFC in a browser: an `IfcAPI` of web-ifc, after its `Init()`. Node finds the package itself. */
  webIfc?: object;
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

/** Reads STL, OBJ, PLY, PCD, glTF, GLB, COLLADA, 3MF, STEP, IFC or scene JSON from a path, a URL or bytes. */
export async function loadScene(source: FileInput, options: LoadOptions = {}): Promise<LoadedScene> {
  const { format, solid, deflection, occt, webIfc, resolve } = readObject(
    options,
    'options',
    "{ format: 'stl' }",
    'INVALID_ARGUMENT',
  );
  if (format !== undefined) readChoice(format, 'options.format', FORMATS);
  if (deflection !== undefined && !(isCoordinate(deflection) && deflection > 0)) {
    refuse('INVALID_ARGUMENT', 'options.deflection', 'a positive length', deflection);
  }
  if (occt !== undefined && !('ReadStepFile' in Object(occt))) {
    refuse('INVALID_ARGUMENT', 'options.occt', 'the result of `await occtimportjs()`', occt);
  }
  if (webIfc !== undefined && !Object(webIfc).wasmModule) {
    refuse('INVALID_ARGUMENT', 'options.webIfc', 'an IfcAPI, after `await api.Init()`', webIfc);
  }
  checkMeshOptions(solid, resolve);
  const { unit, warnings, build } = await openScene(await openSource(source, resolve), {
    format,
    deflection: () => deflection,
    occt,
    webIfc,
  });
  return {
    colliders: await build((geometry) => mesh({ ...geometry, solid: solid ?? geometry.solid })),
    unit,
    warnings,
  };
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
