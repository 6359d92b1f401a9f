// Finding the files that a URDF names, with no ROS installation to ask.
import { OsculateError } from '../../core/errors.ts';
import { opening } from '../../io/readers/text.ts';
import { pathOfURL } from '../../io/sources/disk.ts';
import { openLocation, type Source, UNNAMED } from '../../io/sources/source.ts';
import { isNode } from '../../threads/host.ts';
import { quote } from '../names.ts';
import { listPackages, packageName, rosFolders } from './packages.ts';

/** Folders that hold packages, or each package's own folder by its name. */
export type PackageRoots = string | readonly string[] | Readonly<Record<string, string>>;

/** How many folders above the URDF may hold a package, and how many may be that package under another name. */
const PACKAGE_LEVELS = 6;
const OWN_LEVELS = 3;

/** A path from the URDF's folder, or else a location that starts with one of the caller's. */
interface Place {
  path: string;
  isBesideURDF: boolean;
  /** Nothing but the rest of its path says that it is the right file, so taking it earns a warning. */
  isGuess?: boolean;
}

const beside = (path: string): Place => ({ path, isBesideURDF: true });
const given = (folder: string): Place => ({ path: `${folder.replace(/[\\/]$/, '')}/`, isBesideURDF: false });
const within = (folder: Place, path: string): Place => ({ ...folder, path: folder.path + path });
const guess = (place: Place): Place => ({ ...place, isGuess: true });

export class FileFinder {
  /** Every file that has been read through it, and those that they name in turn. */
  readonly read = new Set<string>();
  private readonly names = new Map<string, Promise<string | undefined>>();
  private readonly listings = new Map<string, Promise<Map<string, string>>>();

  constructor(
    private readonly urdf: Source,
    private readonly roots: PackageRoots,
    /** Asks the caller's `resolve`, if there is one. */
    private readonly resolved: Source['open'] | undefined,
    private readonly warn: (message: string) => void,
  ) {}

  openMesh(filename: string): Promise<Source> {
    return this.resolved?.(filename) ?? this.search(filename, 'mesh');
  }

  /** For xacro. `resolve` is asked last, since it is often written for meshes alone. */
  async openIncluded(filename: string, from: Source): Promise<Source> {
    try {
      return PACKAGE_URL.test(filename) ? await this.search(filename, 'file') : this.track(await from.open(filename));
    } catch (error) {
      passOverMissing(error);
      if (this.resolved === undefined) throw error;
      return this.resolved(filename);
    }
  }

  /** Everywhere that a file might be. None of them is opened. */
  async locationsOf(filename: string): Promise<string[]> {
    const locations: string[] = [];
    for await (const place of this.placesOf(filename)) locations.push(this.locate(place));
    return locations;
  }

  private async search(filename: string, kind: string): Promise<Source> {
    // The source refuses any other URL, and says why.
    if (/^((?!file:|package:|model:)[a-z][a-z\d+.-]+:|[\\/]{2})/i.test(filename)) return this.urdf.open(filename);
    const tried = new Set<string>();
    for await (const place of this.placesOf(filename)) {
      const location = this.locate(place);
      if (tried.has(location) || (place.isBesideURDF && this.urdf.name === UNNAMED)) continue;
      tried.add(location);
      const source = await this.open(place).catch(passOverMissing);
      // Development servers answer every unknown path with their home page.
      if (!source || /^\s*<(!doctype )?html/i.test(opening(source.bytes, 64))) continue;
      if (place.isGuess) this.warn(`${quote(filename)} is missing, so ${source.name} is read in its place.`);
      return this.track(source);
    }
    const cause =
      tried.size > 0
        ? `Tried: ${[...tried].join(', ')}.`
        : 'Only a URDF that is loaded by its path or URL looks around itself.';
    const remedy = 'Put it there, or name the folder that holds its package with packageRoots (--package-root).';
    throw new OsculateError(
      'FILE_ACCESS',
      `the ${kind} ${quote(filename)} cannot be found or read. ${cause} ${remedy}`,
    );
  }

  private async *placesOf(filename: string): AsyncGenerator<Place> {
    const name = filename.replaceAll('\\', '/');
    const [, pack, inside] = PACKAGE_URL.exec(name) ?? [];
    if (pack !== undefined) {
      for await (const folder of this.foldersOf(pack)) yield within(folder, inside);
      return;
    }
    // People who write `file://meshes/a.stl` mean a relative path.
    const isFileURL = isNode() && /^file:(\/\/(localhost)?\/|\/(?!\/))/i.test(name);
    const path = isFileURL ? (await pathOfURL(name)).replaceAll('\\', '/') : name.replace(/^file:(\/\/)?/i, '');
    if (/^([a-z]:)?\//i.test(path)) yield* [beside(path), ...movedPlaces(path).map(guess)];
    else yield* above(OWN_LEVELS).map((folder) => within(folder, path));
  }

  /** Where a package may be, the likeliest first. A package of another name is never among them. */
  private async *foldersOf(pack: string): AsyncGenerator<Place> {
    const { roots } = this;
    const listed: string[] = typeof roots === 'string' ? [roots] : Array.isArray(roots) ? roots : [];
    if (typeof roots === 'object' && listed.length === 0 && Object.hasOwn(roots, pack))
      yield given((roots as Record<string, string>)[pack]);
    yield* this.foldersUnder(listed, pack);
    for (const root of listed.map(given)) {
      const name = await this.nameOf(root);
      if (name === pack || (name === undefined && root.path.endsWith(`/${pack}/`))) yield root;
      else if (name === undefined) yield guess(root);
    }
    for (const folder of above(PACKAGE_LEVELS)) {
      if ((await this.nameOf(folder)) === pack) yield folder;
      yield* this.unlessOther(within(folder, `${pack}/`), pack);
    }
    yield* this.foldersUnder(rosFolders(), pack);
    // The URDF's own package may have been renamed, unless its package.xml says what it is.
    const own = above(OWN_LEVELS);
    for (const folder of own) if ((await this.nameOf(folder)) !== undefined) return;
    yield* own.map(guess);
  }

  private async *foldersUnder(roots: string[], pack: string): AsyncGenerator<Place> {
    for (const root of roots) yield* this.unlessOther(within(given(root), `${pack}/`), pack);
    for (const root of roots.map((folder) => folder.replace(/(?<=.)[\\/]$/, ''))) {
      if (!this.listings.has(root)) this.listings.set(root, listPackages(root));
      const folder = (await this.listings.get(root))?.get(pack);
      if (folder !== undefined) yield given(folder);
    }
  }

  private async *unlessOther(folder: Place, pack: string): AsyncGenerator<Place> {
    if (((await this.nameOf(folder)) ?? pack) === pack) yield folder;
  }

  private nameOf(folder: Place): Promise<string | undefined> {
    const manifest = within(folder, 'package.xml');
    const key = this.locate(manifest);
    const name = this.names.get(key) ?? packageName(() => this.open(manifest));
    this.names.set(key, name);
    return name;
  }

  private open({ path, isBesideURDF }: Place): Promise<Source> {
    return isBesideURDF ? this.urdf.open(path) : openLocation(path, true);
  }

  private locate({ path, isBesideURDF }: Place): string {
    return isBesideURDF ? joinToFile(this.urdf.name, path) : path;
  }

  private track(source: Source): Source {
    this.read.add(source.name);
    return { ...source, open: async (path) => this.track(await source.open(path)) };
  }
}

/** xacro's `file://$(find name)` comes here as `file://package://name`. */
const PACKAGE_URL = /^(?:file:\/+)?(?:package|model):\/\/+([^/]+)\/(.*)$/is;

function passOverMissing(error: unknown): undefined {
  if (!(error instanceof OsculateError && error.code === 'FILE_ACCESS')) throw error;
}

/** The URDF's folder, and those above it. */
function above(levels: number): Place[] {
  return Array.from({ length: levels + 1 }, (_, up) => beside('../'.repeat(up)));
}

/** Expanding xacro writes absolute paths, which break when the folder is copied. Their last few steps still hold. */
function movedPlaces(path: string): Place[] {
  const steps = path.split('/').slice(1);
  const tails = [5, 4, 3, 2].filter((kept) => kept < steps.length).map((kept) => steps.slice(-kept).join('/'));
  return tails.flatMap((tail) => above(1).map((folder) => within(folder, tail)));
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
