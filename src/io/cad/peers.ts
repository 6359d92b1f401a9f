// The two libraries that mesh exact surfaces. They are large, so users install them only if they need them.
import { OsculateError } from '../../core/errors.ts';
import { importUnbundled, isNode } from '../../threads/host.ts';

const PEERS = {
  STEP: { name: 'occt-import-js', option: 'occt' },
  IFC: { name: 'web-ifc', option: 'webIfc' },
};

/**
 * Returns a function that runs `work` on the format's library: the one that is `given`, or else one that is imported and
 * started on first use. After WebAssembly has thrown, its memory cannot be trusted, so the next use starts another.
 */
export function peer<Module, Library>(
  format: keyof typeof PEERS,
  start: (module: Module) => Promise<Library>,
): <T>(given: object | undefined, work: (library: Library) => T) => Promise<T> {
  const { name, option } = PEERS[format];
  let started: Promise<Library> | undefined;
  const refuseMissing = (cause: unknown): never => {
    started = undefined;
    const remedy = isNode() ? `Run: npm install ${name}` : `Run "npm install ${name}", and pass it as \`${option}\`.`;
    throw new OsculateError('UNSUPPORTED_FORMAT', `${format} is read with the package ${name}. ${remedy}`, { cause });
  };
  return async (given, work) => {
    if (!given) started ??= importUnbundled<Module>(name).then(start).catch(refuseMissing);
    const library = (given ?? (await started)) as Library;
    try {
      return work(library);
    } catch (cause) {
      if (cause instanceof OsculateError) throw cause;
      started = undefined;
      const message = `${name} failed on it. The file may be damaged, or too large: export it again, or in pieces.`;
      throw new OsculateError('INVALID_FILE', message, { cause });
    }
  };
}
