// Expands xacro, ROS's macro language for XML, in one pass and in document order, as ROS's own tool does.
import { describe, OsculateError } from '../../../core/errors.ts';
import { inFile } from '../../../io/model/faults.ts';
import { parseXML, XMLElement } from '../../../io/readers/xml.ts';
import type { Source } from '../../../io/sources/source.ts';
import { nearestName } from '../../../io/unknown-names.ts';
import { listNames } from '../../names.ts';
import { type Fragment, type Macro, parseParameters, Scope } from './scope.ts';
import { Substitution, type XacroHost } from './substitution.ts';
import { checkLength, fail, isTrue, toLiteral, toText, type Value } from './values.ts';

const MOST_LEVELS = 500;
const MOST_INCLUDES = 1000;

/** An element of the result. Messages about it name the file and the line that it came from. */
class Expanded extends XMLElement {
  declare readonly attributes: Record<string, string | undefined>;

  constructor(
    tag: string,
    line: number,
    private readonly origin: string,
  ) {
    super(tag, Object.create(null), line);
  }

  override get place(): string {
    return this.origin;
  }
}

/** Marks an error that already says where it arose. */
const placed = new WeakSet<Error>();

export async function expandXacro(
  root: XMLElement,
  file: Source,
  host: XacroHost,
  warn: (message: string) => void,
): Promise<XMLElement> {
  const given = [...host.args.keys()];
  const expansion = new Expansion(host, file);
  const result = await expansion.run(root);
  const unused = given.filter((name) => !expansion.text.knownArgs.has(name));
  const known = [...expansion.text.knownArgs];
  if (unused.length > 0)
    warn(
      `no xacro argument is called ${listNames(unused)}.${known.length > 0 ? ` They are ${listNames(known)}.` : ''}`,
    );
  return result;
}

class Expansion {
  readonly text: Substitution;
  private level = 0;
  private includes = 0;
  private readonly parsed = new Map<string, XMLElement>();

  constructor(
    private readonly host: XacroHost,
    private readonly top: Source,
  ) {
    this.text = new Substitution(host, top);
  }

  async run(root: XMLElement): Promise<XMLElement> {
    const scope = new Scope();
    const result = new Expanded(root.tag, root.line, root.place);
    await this.expandAll({ elements: root.children, file: this.top }, scope, result);
    // Last, since the robot's name is often an argument that is declared inside it.
    result.attributes.name = await inFile(root.place, () => this.text.text(root.attributes.name ?? '', scope));
    return result;
  }

  private async expandAll({ elements, file }: Fragment, scope: Scope, into: Expanded): Promise<void> {
    if (++this.level > MOST_LEVELS) refuseLimit(`${MOST_LEVELS} levels of macros, includes and elements`);
    const outer = this.text.file;
    this.text.file = file;
    for (const element of elements) {
      try {
        this.text.spend(1 + Object.keys(element.attributes).length);
        await this.expand(element, scope, into);
      } catch (error) {
        if (!(error instanceof OsculateError) || placed.has(error)) throw error;
        const cause = error.message.startsWith(`${element.place}: `)
          ? error.message.slice(element.place.length + 2)
          : error.message;
        const named = new OsculateError(error.code, `${this.placeOf(element, file)}: ${cause}`);
        placed.add(named);
        throw named;
      }
    }
    this.text.file = outer;
    this.level--;
  }

  private async expand(element: XMLElement, scope: Scope, into: Expanded): Promise<void> {
    const { text, host } = this;
    const { tag, attributes, children } = element;
    const body = { elements: children, file: text.file };
    const read = (name: string): Promise<string> => text.text(element.needAttribute(name), scope);
    switch (tag) {
      case 'xacro:property':
        return this.defineProperty(element, scope);
      case 'xacro:macro': {
        const parameters = parseParameters(checkLength(attributes.params ?? ''));
        text.spend(parameters.length);
        scope.macros.set(element.needAttribute('name').replace(/^xacro:/, ''), { ...body, parameters });
        return;
      }
      case 'xacro:arg': {
        const name = element.needAttribute('name');
        text.knownArgs.add(name);
        if (attributes.default !== undefined && !host.args.has(name))
          host.args.set(name, await text.text(attributes.default, scope));
        return;
      }
      case 'xacro:if':
      case 'xacro:unless': {
        const holds = toCondition(await text.evaluate(element.needAttribute('value'), scope));
        return holds === (tag === 'xacro:if') ? this.expandAll(body, scope, into) : undefined;
      }
      case 'xacro:include':
        return this.include(element, await read('filename'), scope, into);
      case 'xacro:insert_block': {
        const name = await read('name');
        const block = scope.holderOf('blocks', name)?.blocks.get(name);
        return this.expandAll(block ?? fail(`the block ${describe(name)} is not defined.`), scope, into);
      }
      case 'xacro:attribute':
        into.attributes[await read('name')] = await text.text(attributes.value ?? '', scope);
        return;
      case 'xacro:element':
        return this.copy(element, await read('xacro:name'), scope, into);
      case 'xacro:call':
        return this.call(element, await read('macro'), scope, into);
      default:
        return tag.startsWith('xacro:')
          ? this.call(element, tag.slice('xacro:'.length), scope, into)
          : this.copy(element, tag, scope, into);
    }
  }

  private async copy(element: XMLElement, tag: string, scope: Scope, into: Expanded): Promise<void> {
    const { text } = this;
    const copy = new Expanded(tag, element.line, this.placeOf(element, text.file));
    into.children.push(copy);
    for (const [name, value = ''] of Object.entries(element.attributes))
      copy.attributes[name] = await text.text(value, scope);
    await this.expandAll({ elements: element.children, file: text.file }, scope, copy);
  }

  private async defineProperty(element: XMLElement, scope: Scope): Promise<void> {
    const { text } = this;
    const { value, default: usual, scope: reach, lazy_eval: isLazy = 'true', remove = 'false' } = element.attributes;
    const name = await text.text(element.needAttribute('name'), scope);
    const holder = reach === 'global' ? scope.root : reach === 'parent' ? scope.caller : scope;
    const given = value ?? usual;
    if (toCondition(await text.evaluate(remove, scope))) scope.holderOf('properties', name)?.properties.delete(name);
    else if (given === undefined) holder.blocks.set(name, { elements: element.children, file: text.file });
    else if (value === undefined && scope.holderOf('properties', name)) return;
    else if (reach === undefined && toCondition(await text.evaluate(isLazy, scope)))
      holder.properties.set(name, { text: given, isBusy: false });
    else holder.properties.set(name, { value: toLiteral(await text.evaluate(given, scope)) });
  }

  private async include({ attributes }: XMLElement, filename: string, scope: Scope, into: Expanded): Promise<void> {
    if (++this.includes > MOST_INCLUDES) refuseLimit(`${MOST_INCLUDES} includes`);
    const isOptional = toCondition(await this.text.evaluate(attributes.optional ?? 'false', scope));
    const file = await this.host.open(filename, this.text.file).catch((error) => {
      if (!(isOptional && error.code === 'FILE_ACCESS')) throw error;
    });
    if (!file) return;
    const root = this.parsed.get(file.name) ?? (await inFile(file.name, () => parseXML(file.bytes)));
    this.parsed.set(file.name, root);
    const namespace = attributes.ns ? new Scope(scope, true) : scope;
    if (attributes.ns) scope.properties.set(await this.text.text(attributes.ns, scope), { namespace });
    await this.expandAll({ elements: root.children, file }, namespace, into);
  }

  private async call(element: XMLElement, name: string, caller: Scope, into: Expanded): Promise<void> {
    const { text } = this;
    const { file } = text;
    const [macro, home] = findMacro(name, caller);
    const scope = new Scope(home);
    const given = new Map(Object.entries(element.attributes).filter(([key]) => !key.startsWith('xmlns:')));
    if (element.tag === 'xacro:call') given.delete('macro');
    const content = new Expanded('', 0, '');
    await this.expandAll({ elements: element.children, file }, caller, content);
    for (const { name: key, stars, isForwarded, usual } of macro.parameters) {
      const value = given.get(key);
      given.delete(key);
      text.spend(1);
      if (stars > 0) {
        const block =
          content.children.shift() ?? fail(`the macro ${describe(name)} needs an element for ${describe(key)}.`);
        scope.blocks.set(key, { elements: stars === 1 ? [block] : block.children, file });
      } else if (value === undefined && isForwarded && caller.holderOf('properties', key)) {
        scope.properties.set(key, { value: await text.lookUp(key, caller) });
      } else {
        const chosen = value ?? usual ?? fail(`the macro ${describe(name)} needs the parameter ${describe(key)}.`);
        scope.properties.set(key, { value: toLiteral(await text.evaluate(chosen, caller)) });
      }
    }
    if (given.size > 0) fail(`the macro ${describe(name)} has no parameter called ${listNames([...given.keys()])}.`);
    await this.expandAll(macro, scope, into);
  }

  private placeOf(element: XMLElement, file: Source): string {
    return element instanceof Expanded || file === this.top ? element.place : `${file.name}, ${element.place}`;
  }
}

/** Also returns the scope that the macro's own stands in: the caller's, or that of the namespace before a dot. */
function findMacro(name: string, caller: Scope): [Macro, Scope] {
  const macro = caller.holderOf('macros', name)?.macros.get(name);
  if (macro) return [macro, caller];
  const [first, ...rest] = name.split('.');
  const property = caller.holderOf('properties', first)?.properties.get(first);
  if (property && 'namespace' in property && rest.length > 0) return findMacro(rest.join('.'), property.namespace);
  const nearest = nearestName(name, [...caller.root.macros.keys()]);
  return fail(`the macro ${describe(name)} is not defined.${nearest ? ` Did you mean ${describe(nearest)}?` : ''}`);
}

function toCondition(value: Value): boolean {
  const literal = toLiteral(value);
  return typeof literal === 'string' ? fail(`${describe(toText(value))} is neither true nor false.`) : isTrue(literal);
}

function refuseLimit(what: string): never {
  throw new OsculateError(
    'LIMIT_EXCEEDED',
    `more than the limit of ${what}. Does a macro or a file use itself without end?`,
  );
}
