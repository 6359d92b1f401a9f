// Finding the files that a URDF names, with no ROS installation to ask.
import { OsculateError } from '../../base/errors.ts';
import { opening } from '../../io/readers/text.ts';
import { openLocation, type Source, UNNAMED } from '../../io/sources/source.ts';
import { quote } from '../names.ts';

/** Folders that hold packages, or each package's own folder by its name. */
export type PackageRoots = string | readonly string[] | Readonly<Record<string, string>>;

/** How many folders above the URDF may hold a package, and how many may be that package under another name. */
const PACKAGE_LEVELS = 6;
const OWN_LEVELS = 3;

/** A path from the URDF's folder, or else a location that starts with one of the caller's. */
interface Place {
  path: string;
  isBesideURDF: boolean;
}

export class MeshFinder {
  /** For each package, where among its places the last file was. That one is tried first, which spares a server. */
  private readonly lastFound = new Map<string, number>();

  constructor(
    private readonly urdf: Source,
    private readonly roots: PackageRoots,
    /** Whether the caller's `resolve` supplies the files, and so is asked for each as the URDF names it. */
    private readonly isResolved: boolean,
    private readonly warnings: string[],
  ) {}

  async open(filename: string): Promise<Source> {
    if (this.isResolved) return this.urdf.open(filename);
    const name = filename.replaceAll('\\', '/');
    const [, pack, inside] = /^(?:package|model):\/\/+([^/]+)\/(.*)$/is.exec(name) ?? [];
    if (pack !== undefined) {
      const places = this.packagePlaces(pack, inside);
      const [source, index] = await this.search(filename, places, this.lastFound.get(pack) ?? 0);
      this.lastFound.set(pack, index);
      return source;
    }
    const path = /^file:/i.test(name) ? pathOfFileURL(name) : name;
    // The source refuses any other URL, and says why.
    if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(path)) return this.urdf.open(path);
    if (!/^([a-z]:)?\//i.test(path)) return (await this.search(filename, above(path, OWN_LEVELS), 0))[0];
    const [source, index] = await this.search(filename, [...above(path, 0), ...movedPlaces(path)], 0);
    if (index > 0) this.warnings.push(`${quote(filename)} is missing, so ${source.name} is read in its place.`);
    return source;
  }

  private packagePlaces(pack: string, inside: string): Place[] {
    const { roots } = this;
    const listed: string[] = typeof roots === 'string' ? [roots] : Array.isArray(roots) ? roots : [];
    const named = Object.entries(roots).flatMap(([name, folder]) =>
      listed.length === 0 && name === pack ? folder : [],
    );
    const within = (folder: string): string => `${folder.replace(/[\\/]$/, '')}/${pack}`;
    const at = (folder: string): Place => ({ path: `${folder.replace(/[\\/]$/, '')}/${inside}`, isBesideURDF: false });
    return [
      ...[...named, ...listed.map(within), ...listed].map(at),
      ...above(`${pack}/${inside}`, PACKAGE_LEVELS),
      ...rosFolders().map(within).map(at),
      ...above(inside, OWN_LEVELS),
    ];
  }

  private async search(filename: string, places: Place[], first: number): Promise<[Source, number]> {
    const tried = new Set<string>();
    for (const index of [first, ...places.keys()]) {
      const { path, isBesideURDF } = places[index];
      const shown = isBesideURDF ? joinToFile(this.urdf.name, path) : path;
      if (tried.has(shown) || (isBesideURDF && this.urdf.name === UNNAMED)) continue;
      tried.add(shown);
      const source = await (isBesideURDF ? this.urdf.open(path) : openLocation(path, true)).catch(passOverMissing);
      // Development servers answer every unknown path with their home page.
      if (source && !/^\s*<(!doctype )?html/i.test(opening(source.bytes, 64))) return [source, index];
    }
    const cause =
      tried.size > 0
        ? `Tried: ${[...tried].join(', ')}.`
        : 'Only a URDF that is loaded by its path or URL looks around itself.';
    const remedy = 'Put it there, or name the folder that holds its package with packageRoots (--package-root).';
    throw new OsculateError('FILE_ACCESS', `the mesh ${quote(filename)} cannot be found or read. ${cause} ${remedy}`);
  }
}

function passOverMissing(error: unknown): undefined {
  if (!(error instanceof OsculateError && error.code === 'FILE_ACCESS')) throw error;
}

/** A path from the URDF's folder, and from each of the folders above it. */
function above(path: string, levels: number): Place[] {
  return Array.from({ length: levels + 1 }, (_, up) => ({ path: '../'.repeat(up) + path, isBesideURDF: true }));
}

/** Expanding xacro writes absolute paths, which break when the folder is copied. Their last few steps still hold. */
function movedPlaces(path: string): Place[] {
  const steps = path.split('/').slice(1);
  return [5, 4, 3, 2].filter((kept) => kept < steps.length).flatMap((kept) => above(steps.slice(-kept).join('/'), 1));
}

/** Takes `file://meshes/a.stl` as relative, which is what people who write it mean. */
function pathOfFileURL(url: string): string {
  const path = url.replace(/^file:(\/\/(localhost(?=\/))?)?/i, '').replace(/^\/(?=[a-z]:)/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The folders that hold packages in a sourced ROS 1 or ROS 2 workspace. */
function rosFolders(): string[] {
  const { env = {}, platform } = globalThis.process ?? {};
  const folders = (list = ''): string[] => list.split(platform === 'win32' ? ';' : ':').filter(Boolean);
  return [...folders(env.ROS_PACKAGE_PATH), ...folders(env.AMENT_PREFIX_PATH).map((prefix) => `${prefix}/share`)];
}

/** Where a path leads from a file's folder, as a person would write it. */
function joinToFile(file: string, path: string): string {
  if (/^([a-z]:)?\//i.test(path)) return path;
  const [, root, rest] = /^(\w+:\/\/[^/]*\/|\/)?(.*)$/s.exec(file.replaceAll('\\', '/')) ?? [];
  const steps: string[] = [];
  for (const step of [...rest.split('/').slice(0, -1), ...path.split('/')]) {
    if (step === '..' && (root || (steps.length > 0 && steps.at(-1) !== '..'))) steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return (root ?? '') + steps.join('/');
}
