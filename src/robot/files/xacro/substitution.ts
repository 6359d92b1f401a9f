// The text of xacro's attributes: `${expression}` and `$(command argument)`.
import { describe, OsculateError } from '../../../core/errors.ts';
import { inFile } from '../../../io/model/faults.ts';
import type { Source } from '../../../io/sources/source.ts';
import { nearestName } from '../../../io/unknown-names.ts';
import { type Expression, parseExpression } from './expression.ts';
import type { Scope } from './scope.ts';
import { builtins, type Callable, checkLength, fail, Namespace, toLiteral, toText, type Value } from './values.ts';
import { readYAML } from './yaml.ts';

/** What xacro needs from outside. */
export interface XacroHost {
  /** The values of `$(arg name)`. Defaults are added to it. */
  args: Map<string, string>;
  environment: Readonly<Record<string, string | undefined>>;
  /** Reads a file that `from` names. */
  open(filename: string, from: Source): Promise<Source>;
}

/** The work that one file may cause, in elements, names looked up, and hundreds of characters of text. */
const MOST_STEPS = 1_000_000;
const PIECE = /\$(\$+[{(])|\$\{([^}]*)\}|\$\(((?:\([^()]*\)|[^()])*)\)|\$[{(]|[^$]+|\$+/g;

export class Substitution {
  /** The file that paths start from. */
  file: Source;
  /** The arguments that the files declare or use. */
  readonly knownArgs = new Set<string>();
  private steps = 0;
  private readonly builtins = builtins();
  private readonly expressions = new Map<string, Expression>();
  private readonly documents = new Map<string, Value>();

  constructor(
    private readonly host: XacroHost,
    top: Source,
  ) {
    this.file = top;
    const quiet: Callable = () => '';
    const tools = new Map<Value, Value>([
      ['load_yaml', ([path = null]) => this.loadYAML(toText(path))],
      ['arg', ([name = null]) => toLiteral(this.arg(toText(name)))],
      ['find', ([name = null]) => `package://${toText(name)}`],
      ['dotify', ([value = null]) => value],
      [
        'tokenize',
        ([text = null]) =>
          toText(text)
            .split(/[,; ]+/)
            .filter(Boolean),
      ],
      ['fatal', (words) => fail(words.map((word) => toText(word)).join(' '))],
      ...['message', 'warning', 'error'].map((name): [string, Value] => [name, quiet]),
    ]);
    for (const name of ['load_yaml', 'arg', 'find']) this.builtins.set(name, tools.get(name) as Value);
    this.builtins.set('xacro', tools);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= MOST_STEPS) return;
    const limit = MOST_STEPS.toLocaleString('en');
    throw new OsculateError('LIMIT_EXCEEDED', `expanding it takes more than the limit of ${limit} steps.`);
  }

  /** Text that is one expression and nothing else keeps that expression's type. */
  async evaluate(text: string, scope: Scope): Promise<Value> {
    if (!text.includes('$')) return text;
    this.spend(1 + checkLength(text).length / 10);
    const values: Value[] = [];
    for (const [piece, escaped, expression, command] of text.matchAll(PIECE)) {
      if (expression !== undefined) values.push(await this.calculate(await this.text(expression, scope), scope));
      else if (command !== undefined) values.push(await this.run(await this.text(command, scope), scope));
      else if (escaped === undefined && /^\$[{(]/.test(piece)) fail(`${describe(text)} lacks a closing bracket.`);
      else values.push(escaped ?? piece);
    }
    return values.length === 1
      ? values[0]
      : values.reduce<string>((all, value) => checkLength(all + toText(value)), '');
  }

  async text(text: string, scope: Scope): Promise<string> {
    const result = toText(await this.evaluate(text, scope));
    this.spend(result.length / 100);
    return result;
  }

  async lookUp(name: string, scope: Scope): Promise<Value> {
    const holder = scope.holderOf('properties', name);
    const property = holder?.properties.get(name);
    if (!holder || !property) {
      const builtin = this.builtins.get(name);
      return builtin === undefined ? refuseName(name, scope) : builtin;
    }
    if ('value' in property) return property.value;
    if ('namespace' in property) return new Namespace((member) => this.lookUp(member, property.namespace));
    if (property.isBusy) fail(`the property ${describe(name)} is defined by itself.`);
    property.isBusy = true;
    // Waiting unwinds the stack, which a long chain of properties would overflow.
    const value = toLiteral(await this.evaluate(await property.text, holder));
    holder.properties.set(name, { value });
    return value;
  }

  private async calculate(text: string, scope: Scope): Promise<Value> {
    try {
      const expression = this.expressions.get(text) ?? parseExpression(text);
      this.expressions.set(text, expression);
      return await expression(async (name) => {
        const value = await this.lookUp(name, scope);
        this.spend(typeof value === 'string' || Array.isArray(value) ? 1 + value.length / 100 : 1);
        return value;
      });
    } catch (error) {
      if (!(error instanceof OsculateError) || error.message.startsWith('in the expression')) throw error;
      throw new OsculateError(error.code, `in the expression ${describe(text)}, ${error.message}`);
    }
  }

  private async run(command: string, scope: Scope): Promise<Value> {
    const [verb, name = '', ...rest] = command.trim().split(/\s+/);
    const { environment } = this.host;
    const variable = Object.hasOwn(environment, name) ? environment[name] : undefined;
    if (verb === 'arg') return this.arg(name);
    if (verb === 'find' || verb === 'find-pkg-share') return `package://${name}`;
    if (verb === 'optenv') return variable ?? rest.join(' ');
    if (verb === 'env') return variable ?? fail(`the environment variable ${describe(name)} is not set.`);
    if (verb === 'dirname') return '.';
    if (verb === 'eval') return this.calculate([name, ...rest].join(' '), scope);
    return fail(`${describe(`$(${command})`)} is unknown. The commands are arg, find, env, optenv, dirname and eval.`);
  }

  private arg(name: string): string {
    this.knownArgs.add(name);
    const remedy = 'Give it with xacroArgs (--xacro-arg NAME:=VALUE).';
    return this.host.args.get(name) ?? fail(`the argument ${describe(name)} has no value. ${remedy}`);
  }

  private async loadYAML(path: string): Promise<Value> {
    const { name, bytes } = await this.host.open(path, this.file);
    if (!this.documents.has(name)) this.documents.set(name, await inFile(name, () => readYAML(bytes)));
    return this.documents.get(name) as Value;
  }
}

function refuseName(name: string, scope: Scope): never {
  const known: string[] = [];
  for (let each: Scope | null = scope; each; each = each.parent)
    for (const key of each.properties.keys()) known.push(key);
  const nearest = nearestName(name, known);
  return fail(`the property ${describe(name)} is not defined.${nearest ? ` Did you mean ${describe(nearest)}?` : ''}`);
}
