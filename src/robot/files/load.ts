import { readChoice, readObject } from '../../core/checks.ts';
import { describe, OsculateError, refuse } from '../../core/errors.ts';
import { checkMeshOptions } from '../../io/load.ts';
import { checkLimit, inFile } from '../../io/model/faults.ts';
import { parseXML, type XMLElement } from '../../io/readers/xml.ts';
import { type FileInput, type FileResolver, openSource, type Source } from '../../io/sources/source.ts';
import type { LinkDescription, RobotDescription } from '../description.ts';
import { loadLanes } from '../lanes/lanes.ts';
import { quote } from '../names.ts';
import { checkRobotOptions, isNameList, type RobotOptions } from '../options.ts';
import { Robot } from '../robot.ts';
import { readText } from './attributes.ts';
import { FileFinder, type PackageRoots } from './finder.ts';
import { GeometryReader } from './geometry.ts';
import { readJoints } from './joints.ts';
import { listPairs, type PairRule, readSRDF } from './pairs.ts';
import { checkNames, hasMacros, type Schema, SRDF, URDF } from './schema.ts';
import { orderLinks } from './tree.ts';
import { expandXacro } from './xacro/expand.ts';

/** How `loadRobot` reads a robot, and where it puts it. */
export interface LoadRobotOptions extends RobotOptions {
  /** The pairs that it disables are not checked. A path, a URL, bytes or the XML itself. */
  srdf?: FileInput;
  /** For `package://` paths: folders that hold packages, or `{ name: folder }`. The usual layouts need none. */
  packageRoots?: PackageRoots;
  /** Passed to `mesh` for every mesh file. By default one is solid when it is closed and wound outward. */
  solid?: boolean;
  /** `'y'` turns glTF meshes from Y-up to Z-up, as RViz and Drake do. `'z'`, the default, takes them as they are. */
  gltfUpAxis?: 'y' | 'z';
  /** The values of xacro's `$(arg name)`. */
  xacroArgs?: Readonly<Record<string, string | number | boolean>>;
  /** Supplies each mesh, given its filename as the URDF has it, and any file that xacro cannot find by itself. */
  resolve?: FileResolver;
}

export interface LoadedDescription {
  description: RobotDescription;
  warnings: string[];
  /** The paths of the files that were read, and of those that are only named, such as visual meshes. */
  listInputs(): Promise<string[]>;
}

/** Reads a URDF or xacro, from a path, a URL, bytes or the XML itself, and the collision meshes that it names. */
export async function loadRobot(urdf: FileInput, options: LoadRobotOptions = {}): Promise<Robot> {
  checkRobotOptions(options);
  const { description, warnings } = await loadDescription(urdf, options);
  const robot = new Robot(description, options, await loadLanes());
  for (const warning of warnings) robot.warn(warning);
  return robot;
}

/** Reads the files into plain data, from which a Robot can be made anywhere. */
export async function loadDescription(urdf: FileInput, options: LoadRobotOptions): Promise<LoadedDescription> {
  checkFileOptions(options);
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  const { root, source, finder } = await openDocument(urdf, URDF, options, warn);
  const { name, links, joints } = await inFile(source.name, () =>
    readURDF(root, new GeometryReader(finder, options, warn)),
  );
  if (links.every(({ colliders }) => colliders.length === 0)) {
    warn(`${source.name}: no link has a <collision>, so nothing can collide. <visual> is never read.`);
  }
  const inputs = [source.name, ...finder.read];
  let rule: PairRule | undefined;
  if (options.srdf !== undefined && options.srdf !== null) {
    const srdf = await openDocument(options.srdf, SRDF, options, warn);
    const known = new Set(links.map((link) => link.name));
    rule = await inFile(srdf.source.name, () =>
      readSRDF(srdf.root, known, (message) => warn(`${srdf.source.name}: ${message}`)),
    );
    inputs.push(srdf.source.name, ...srdf.finder.read);
  }
  const listInputs = async (): Promise<string[]> => {
    const named = [...new Set(filenamesIn(root))].map((filename) => finder.locationsOf(filename).catch(() => []));
    return [...inputs, ...(await Promise.all(named)).flat()];
  };
  return {
    description: { name, links, joints, pairs: listPairs(links, joints, rule) },
    warnings: [...warnings],
    listInputs,
  };
}

function checkFileOptions({ packageRoots = [], solid, resolve, gltfUpAxis, xacroArgs = {} }: LoadRobotOptions): void {
  if (typeof packageRoots !== 'string' && !(packageRoots && isNameList(Object.values(packageRoots)))) {
    refuse('INVALID_ARGUMENT', 'options.packageRoots', 'a list of folders, or { name: folder }', packageRoots);
  }
  checkMeshOptions(solid, resolve);
  if (gltfUpAxis !== undefined) readChoice(gltfUpAxis, 'options.gltfUpAxis', ['y', 'z']);
  for (const [name, value] of Object.entries(
    readObject(xacroArgs, 'options.xacroArgs', "{ name: 'ur' }", 'INVALID_ARGUMENT'),
  )) {
    if (!['string', 'number', 'boolean'].includes(typeof value)) {
      refuse('INVALID_ARGUMENT', `options.xacroArgs.${name}`, 'text, a number, true or false', value);
    }
  }
}

/** Parses a URDF or an SRDF, expands it if it is xacro, and checks the names in it. */
async function openDocument(
  input: FileInput,
  schema: Schema,
  { packageRoots = [], resolve, xacroArgs }: LoadRobotOptions,
  warn: (message: string) => void,
): Promise<{ root: XMLElement; source: Source; finder: FileFinder }> {
  const source = await openSource(
    typeof input === 'string' && /^\s*</.test(input) ? new TextEncoder().encode(input) : input,
  );
  const finder = new FileFinder(source, packageRoots, resolve && (await openSource(source.bytes, resolve)).open, warn);
  const warnInFile = (message: string): void => warn(`${source.name}: ${message}`);
  return inFile(source.name, async () => {
    let root = parseXML(source.bytes);
    if (root.tag !== 'robot') {
      const advice = root.tag === 'html' ? 'Download the raw file.' : 'Convert it to URDF.';
      throw new OsculateError(
        'UNSUPPORTED_FORMAT',
        `the root element is ${describe(root.tag)}, not "robot". ${advice}`,
      );
    }
    // A file that xacro has already expanded still declares it.
    if (('xmlns:xacro' in root.attributes || /\.xacro$/i.test(source.name) || xacroArgs) && hasMacros(root, schema)) {
      const host = {
        args: new Map(Object.entries(xacroArgs ?? {}).map(([name, value]) => [name, String(value)])),
        // A file from a server could send it a variable's value, in the path of a mesh.
        environment: /^https?:/i.test(source.name) ? {} : (globalThis.process?.env ?? {}),
        open: (filename: string, from: Source) => finder.openIncluded(filename, from),
      };
      root = await expandXacro(root, source, host, schema === URDF ? warnInFile : () => {});
    }
    checkNames(root, schema, warnInFile);
    return { root, source, finder };
  });
}

function filenamesIn({ attributes, children }: XMLElement): string[] {
  return [attributes.filename?.trim() ?? [], ...children.map(filenamesIn)].flat();
}

async function readURDF(root: XMLElement, geometry: GeometryReader): Promise<Omit<RobotDescription, 'pairs'>> {
  const elements = byName(root.all('link'));
  if (elements.size === 0) throw new OsculateError('INVALID_FILE', 'there is no <link>. Is this the SRDF?');
  checkLimit('links', elements.size);
  const joints = readJoints(byName(root.all('joint')), elements);
  const links: LinkDescription[] = [];
  for (const name of orderLinks([...elements.keys()], joints)) {
    links.push({ name, colliders: await geometry.read(elements.get(name) as XMLElement) });
  }
  return { name: root.attributes.name ?? '', links, joints };
}

function byName(elements: XMLElement[]): Map<string, XMLElement> {
  const named = new Map<string, XMLElement>();
  for (const element of elements) {
    const name = readText(element, 'name');
    const earlier = named.get(name);
    if (earlier) element.refuse(`there is already a ${element.tag} called ${quote(name)}, on ${earlier.place}.`);
    named.set(name, element);
  }
  return named;
}
