import { OsculateError } from '../../core/errors.ts';
import { unsupported } from '../model/faults.ts';
import { type Source, splitName } from '../sources/source.ts';
import { isBinarySTL } from './stl.ts';
import { opening } from './text.ts';

/** The formats that are read. `'dae'` is COLLADA, and `'json'` is scene JSON. */
export type FileFormat = (typeof FORMATS)[number];

export const FORMATS = ['stl', 'obj', 'ply', 'pcd', 'gltf', 'glb', 'dae', 'json', '3mf', 'step', 'ifc'] as const;

const EXPORT_ADVICE = 'Export it as GLB, STEP or 3MF, which keep part names and units, or as STL, OBJ or PLY.';

/** What people try that is not a mesh file, known by extension or by its first bytes. */
const REFUSED: [extension: RegExp | null, start: RegExp, cause: string][] = [
  [/^(iges|igs)$/, /^.{72}S[ 0]{6}1\r?\n/, `IGES is not read. ${EXPORT_ADVICE}`],
  [/^(urdf|xacro)$/, /^\s*(<\?xml[^>]*>\s*)?<robot\b/, 'this is a robot. Use "osculate robot", or loadRobot.'],
  [null, /^version https:\/\/git-lfs/, 'this is a Git LFS pointer, not the model. Run "git lfs pull".'],
  [null, /^\s*<(!doctype )?html/i, 'this is a web page, not a model. Download the raw file.'],
];

/** Enough to get past the comments at the top of a text file. */
const OPENING_BYTES = 65_536;

/** A signature in the contents comes first, then the extension, then a guess from the contents. */
export function detectFormat(source: Source, given?: FileFormat): FileFormat {
  if (source.bytes.length === 0) throw new OsculateError('INVALID_FILE', 'the file is empty. Copy or export it again.');
  if (given) return given;
  if (isBinarySTL(source.bytes)) return 'stl';
  const start = opening(source.bytes, OPENING_BYTES);
  if (start.startsWith('glTF')) return 'glb';
  if (/^\s*ply\s/i.test(start)) return 'ply';
  if (/^\s*</.test(start) && start.includes('<COLLADA')) return 'dae';
  if (start.startsWith('PK\x03\x04')) return '3mf';
  if (/^\s*ISO-10303-21/i.test(start)) return /FILE_SCHEMA[\s(]*'IFC/i.test(start) ? 'ifc' : 'step';
  const { extension } = splitName(source);
  const refusal = REFUSED.find(([named, begins]) => named?.test(extension) || begins.test(start));
  if (refusal) unsupported(refusal[2]);
  if (extension === 'stp') return 'step';
  if (extension !== 'json' && FORMATS.includes(extension as FileFormat)) return extension as FileFormat;
  if (extension === 'json' || /^\s*\{/.test(start)) return isGLTF(source.bytes) ? 'gltf' : 'json';
  if (/^[ \t]*solid\b/im.test(start) || (/^solid/i.test(start) && start.includes('\0'))) return 'stl';
  if (/^[ \t]*DATA[ \t]+(ascii|binary)/im.test(start)) return 'pcd';
  if (/^[ \t]*v[ \t]+[-+.\d]/im.test(start)) return 'obj';
  unsupported(`the format is unknown, or the file is cut off. ${EXPORT_ADVICE}`);
}

/** Either key may come anywhere in the file. Scene JSON's user data may well say "asset". */
function isGLTF(bytes: Uint8Array): boolean {
  const text = opening(bytes, 2 ** 28);
  return /"asset"\s*:/.test(text) && !/"colliders"\s*:\s*\[/.test(text);
}
