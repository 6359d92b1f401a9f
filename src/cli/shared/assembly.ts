import { resolve } from 'node:path';
import type { Command } from 'commander';
import { lengthIn, parseLength } from '../../check/lengths.ts';
import type { Part } from '../../check/parts/part.ts';
import { repaired } from '../../check/parts/repair.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { Quaternion, Vec3 } from '../../core/types.ts';
import { mesh } from '../../index.ts';
import { inFile } from '../../io/model/faults.ts';
import { convert, readUnit, type Unit } from '../../io/model/units.ts';
import { type OpenScene, openScene, type ShapeMaker } from '../../io/scene.ts';
import { openSource, type Source } from '../../io/sources/source.ts';

export const FILES_HELP = 'STEP, IFC, 3MF, glTF, GLB, STL, OBJ, PLY, PCD, COLLADA or scene JSON';

/** How files are read, as it was typed. */
export interface InputOptions {
  /** Of files that state none, and of the result. */
  unit?: string;
  inputUnit?: string;
  deflection?: string;
  /** Hears how far the meshing of each file has come. */
  onProgress?(done: number, total: number): void;
}

export function addInputOptions(command: Command): Command {
  return command
    .option('--unit <unit>', 'of files that state none, and of the output: um, mm, cm, m, km, mil, in or ft')
    .option('--input-unit <unit>', 'the unit that all files are drawn in, whatever they state')
    .option('--deflection <length>', 'how far the meshes of STEP and IFC surfaces may stray from them');
}

/** The files on a command line, read and checked, with one unit for them all. */
export interface Assembly {
  unit: Unit | null;
  warnings: string[];
  /** Every file that was read, and every file that one of those names. */
  inputs: string[];
  /** Builds the shapes, which is the slow step, so options are checked before it. Names are as in the files. */
  build(makeShape?: ShapeMaker): Promise<Part[]>;
}

interface OpenFile {
  file: string;
  scene: OpenScene;
  stated: Unit | null;
  isAgainst: boolean;
}

/** A mesh within a CSG shape must be a solid by the time that shape is made, so meshes are repaired as they come. */
const repairedMesh: ShapeMaker = (geometry) => repaired(mesh(geometry));

export async function openAssembly(files: string[], options: InputOptions, against: string[] = []): Promise<Assembly> {
  const override = options.inputUnit === undefined ? null : readUnit(options.inputUnit, '--input-unit');
  const given = options.unit === undefined ? override : readUnit(options.unit, '--unit');
  const length = options.deflection === undefined ? undefined : parseLength(options.deflection, '--deflection');
  if (length?.value === 0) refuse('INVALID_ARGUMENT', '--deflection', 'above zero', options.deflection);

  const opened: OpenFile[] = [];
  const inputs: string[] = [];
  const noted = (source: Source): Source => {
    inputs.push(source.name);
    const mention = (path: string): void => void inputs.push(resolve(source.name, '..', path.replaceAll('\\', '/')));
    return { ...source, mention, open: async (path) => noted(await source.open(path)) };
  };
  const unitOf = (stated: string | null): Unit | null =>
    override ?? (stated === null ? null : readUnit(stated, 'its unit'));
  const deflection = (stated: string | null): number | undefined => {
    const own = unitOf(stated) ?? given;
    return length && lengthIn({ ...length, unit: length.unit ?? given ?? opened[0]?.stated ?? own }, own);
  };
  for (const [i, file] of [...files, ...against].entries()) {
    const scene = await openScene(noted(await openSource(file)), { deflection, onProgress: options.onProgress });
    opened.push({ file, scene, stated: await inFile(file, () => unitOf(scene.unit)), isAgainst: i >= files.length });
  }

  const unit = given ?? commonUnit(opened);
  const build = async (makeShape: ShapeMaker = repairedMesh): Promise<Part[]> => {
    const parts: Part[] = [];
    for (const { file, scene, stated, isAgainst } of opened) {
      const colliders = await scene.build(makeShape, stated && unit ? convert(1, stated, unit) : 1);
      for (const { name, id, shape, position, rotation } of colliders) {
        const pose = { position: position as Vec3, rotation: rotation as Quaternion };
        parts.push({ name, givenNames: [name], id, file, isAgainst, shape, ...pose });
      }
    }
    return parts;
  };
  return {
    unit,
    warnings: [...repeatWarnings(opened), ...opened.flatMap(({ scene }) => scene.warnings)],
    inputs,
    build,
  };
}

/** The first file's. Nothing is guessed for a file that states none. */
function commonUnit(opened: OpenFile[]): Unit | null {
  const withUnit = opened.find(({ stated }) => stated !== null);
  const without = opened.find(({ stated }) => stated === null);
  if (!withUnit || !without) return opened[0].stated;
  const clash = `${withUnit.file} is in ${withUnit.stated}, but ${without.file} states no unit.`;
  throw new OsculateError('INVALID_ARGUMENT', `${clash} Give it one with --unit, such as --unit mm.`);
}

function repeatWarnings(opened: OpenFile[]): string[] {
  const lastPlaces = new Map(opened.map(({ file }, i) => [resolve(file), i]));
  const repeats = opened.filter(({ file }, i) => lastPlaces.get(resolve(file)) !== i);
  return repeats.map(({ file }) => `${file} is named more than once, so each of its parts is there twice.`);
}
