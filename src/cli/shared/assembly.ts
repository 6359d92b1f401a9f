import { resolve } from 'node:path';
import { OsculateError } from '../../base/errors.ts';
import { inFile } from '../../io/model/faults.ts';
import { convert, readUnit, type Unit } from '../../io/model/units.ts';
import { type NamedCollider, type OpenScene, openScene, type ShapeMaker } from '../../io/scene.ts';
import { openSource, type Source } from '../../io/sources/source.ts';
import { uniqueNames } from './names.ts';

export const FILES_HELP = 'STL, OBJ, PLY, glTF, GLB, COLLADA or scene JSON';
export const UNIT_HELP = 'of files that state none, and of the output: um, mm, cm, m, km, mil, in or ft';

/** A collider whose name no other part of the assembly has. */
export interface AssemblyPart extends NamedCollider {
  file: string;
}

/** The files on a command line, read and checked, with one unit for them all. */
export interface Assembly {
  unit: Unit | null;
  warnings: string[];
  /** Every file that was read, with those that others name. */
  inputs: string[];
  /** Builds the shapes, which is the slow step, so options are checked before it. */
  build(makeShape: ShapeMaker): Promise<AssemblyPart[]>;
}

/** `chosen` is the text of `--unit`: the unit of files that state none, and of the result. */
export async function openAssembly(files: string[], chosen: string | undefined): Promise<Assembly> {
  const given = chosen === undefined ? null : readUnit(chosen, '--unit');
  const scenes: { file: string; scene: OpenScene; stated: Unit | null }[] = [];
  const inputs: string[] = [];
  const noted = (source: Source): Source => {
    inputs.push(source.name);
    return { ...source, open: async (path) => noted(await source.open(path)) };
  };
  for (const file of files) {
    const scene = await openScene(noted(await openSource(file)));
    const stated = scene.unit === null ? null : await inFile(file, () => readUnit(scene.unit, 'its unit'));
    scenes.push({ file, scene, stated });
  }

  const unit = given ?? scenes[0].stated;
  const withUnit = scenes.find(({ stated }) => stated !== null);
  const without = scenes.find(({ stated }) => stated === null);
  if (!given && withUnit && without) {
    const clash = `${withUnit.file} is in ${withUnit.stated}, but ${without.file} states no unit.`;
    throw new OsculateError('INVALID_ARGUMENT', `${clash} Give it one with --unit, such as --unit mm.`);
  }

  const build = async (makeShape: ShapeMaker): Promise<AssemblyPart[]> => {
    const parts: AssemblyPart[] = [];
    for (const { file, scene, stated } of scenes) {
      const colliders = await scene.build(makeShape, stated && unit ? convert(1, stated, unit) : 1);
      for (const collider of colliders) parts.push({ ...collider, file });
    }
    return uniqueNames(parts).map((name, i) => ({ ...parts[i], name }));
  };
  const lastPlaces = new Map(files.map((file, i) => [resolve(file), i]));
  const repeats = files.filter((file, i) => lastPlaces.get(resolve(file)) !== i);
  const warnings = repeats.map((file) => `${file} is named more than once, so each of its parts is there twice.`);
  return { unit, warnings: [...warnings, ...scenes.flatMap(({ scene }) => scene.warnings)], inputs, build };
}
