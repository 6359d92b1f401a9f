// ROS packages on a disk. A package is a folder with a package.xml, and is called what that file says (REP 149).
import { OsculateError } from '../../core/errors.ts';
import { parseXML } from '../../io/readers/xml.ts';
import { openLocation, type Source } from '../../io/sources/source.ts';
import { importUnbundled, isNode } from '../../threads/host.ts';

/** Under one root. A workspace has some hundreds, and symbolic links may form a loop. */
const MOST_FOLDERS = 10_000;
const MOST_LEVELS = 8;
const IGNORE_MARKS = ['CATKIN_IGNORE', 'COLCON_IGNORE', 'AMENT_IGNORE'];

/** Undefined where there is no package.xml, or one that cannot be read. */
export async function packageName(open: () => Promise<Source>): Promise<string | undefined> {
  try {
    const root = parseXML((await open()).bytes);
    return root.tag === 'package' ? root.child('name')?.text.trim() : undefined;
  } catch (error) {
    if (!(error instanceof OsculateError)) throw error;
    return undefined;
  }
}

/** The folder of each package under a root, by name. Of two with one name, the shallower is kept. */
export async function listPackages(root: string): Promise<Map<string, string>> {
  const packages = new Map<string, string>();
  if (!isNode()) return packages;
  const { readdir } = await importUnbundled<typeof import('node:fs/promises')>('node:fs/promises');
  const folders = [{ path: root, level: 0 }];
  for (const { path, level } of folders) {
    const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
    const names = entries.map(({ name }) => name);
    if (level > 0 && IGNORE_MARKS.some((mark) => names.includes(mark))) continue;
    const name = names.includes('package.xml') && (await packageName(() => openLocation(`${path}/package.xml`, true)));
    if (name && !packages.has(name)) packages.set(name, path);
    if (name || level === MOST_LEVELS) continue;
    const inner = entries.filter((entry) => !entry.isFile() && !/^(\.|node_modules$)/.test(entry.name));
    for (const folder of inner.map((entry) => entry.name).sort()) {
      if (folders.length < MOST_FOLDERS) folders.push({ path: `${path}/${folder}`, level: level + 1 });
    }
  }
  return packages;
}

/** The folders that hold packages in a sourced ROS 1 or ROS 2 workspace. */
export function rosFolders(): string[] {
  const { env = {}, platform } = globalThis.process ?? {};
  const folders = (list = ''): string[] => list.split(platform === 'win32' ? ';' : ':').filter(Boolean);
  return [...folders(env.ROS_PACKAGE_PATH), ...folders(env.AMENT_PREFIX_PATH).map((prefix) => `${prefix}/share`)];
}
