// The part of Python that robot descriptions use, read by precedence climbing. Nothing in it is ever run as code.
import { describe, OsculateError } from '../../../core/errors.ts';
import { fail, isTrue, itemOf, memberOf, OPERATORS, toItems, toNumber, toText, type Value } from './values.ts';

/** Looks a name up. It may have to evaluate a property, or read a file. */
export type Names = (name: string) => Promise<Value>;
export type Expression = (names: Names) => Promise<Value>;

const TOKEN = /\s*((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\w+|'[^']*'|"[^"]*"|\*\*|\/\/|[<>=!]=|\S)/gy;
const MOST_TOKENS = 1000;

const enum Level {
  Conditional,
  Or,
  And,
  Not,
  Comparison,
  Sum,
  Product,
  Sign,
  Power,
}

const LEVELS = new Map<string, Level>([
  ['or', Level.Or],
  ['and', Level.And],
  ...['<', '<=', '>', '>=', '==', '!=', 'in', 'not in', 'is', 'is not'].map(
    (mark) => [mark, Level.Comparison] as const,
  ),
  ...['+', '-'].map((mark) => [mark, Level.Sum] as const),
  ...['*', '/', '//', '%'].map((mark) => [mark, Level.Product] as const),
  ['**', Level.Power],
]);

export function parseExpression(text: string): Expression {
  const tokens: string[] = [];
  for (const [, token] of text.trim().matchAll(TOKEN)) {
    const joined = `${tokens.at(-1)} ${token}`;
    if (LEVELS.has(joined)) tokens[tokens.length - 1] = joined;
    else tokens.push(token);
  }
  if (tokens.length > MOST_TOKENS) {
    throw new OsculateError('LIMIT_EXCEEDED', `an expression has more than the limit of ${MOST_TOKENS} tokens.`);
  }
  const parser = new Parser(tokens);
  const expression = parser.expression();
  parser.expect(undefined);
  return expression;
}

const constant =
  (value: Value): Expression =>
  async () =>
    value;

async function evaluateAll(items: Expression[], names: Names): Promise<Value[]> {
  const values: Value[] = [];
  for (const item of items) values.push(await item(names));
  return values;
}

class Parser {
  private at = 0;

  constructor(private readonly tokens: string[]) {}

  expression(): Expression {
    const chosen = this.binary(Level.Or);
    if (!this.accept('if')) return chosen;
    const condition = this.binary(Level.Or);
    this.expect('else');
    const other = this.expression();
    return async (names) => (isTrue(await condition(names)) ? chosen(names) : other(names));
  }

  expect(token: string | undefined): void {
    if (!this.accept(token)) this.refuse();
  }

  private binary(least: Level): Expression {
    let result = this.unary();
    // As in `a < b < c`, where the second comparison starts from the last operand.
    let compared: Expression | null = null;
    for (;;) {
      const mark = this.tokens[this.at];
      const level = LEVELS.get(mark) ?? Level.Conditional;
      if (level < least) return result;
      this.at++;
      const right = this.binary(level === Level.Power ? Level.Sign : level + 1);
      const isChained = level === Level.Comparison && compared !== null;
      result = isChained
        ? combine('and', result, combine(mark, compared as Expression, right))
        : combine(mark, result, right);
      compared = level === Level.Comparison ? right : null;
    }
  }

  private unary(): Expression {
    if (this.accept('not')) {
      const operand = this.binary(Level.Not);
      return async (names) => !isTrue(await operand(names));
    }
    for (const sign of ['-', '+']) if (this.accept(sign)) return combine(sign, constant(0), this.binary(Level.Sign));
    let result = this.atom();
    for (;;) {
      if (this.accept('.')) result = this.member(result);
      else if (this.accept('[')) result = this.subscript(result);
      else if (this.accept('(')) result = this.call(result);
      else return result;
    }
  }

  private atom(): Expression {
    if (this.accept('[')) return this.list(']');
    if (this.accept('{')) return this.dictionary('}', ':', () => this.expression());
    if (this.accept('(')) {
      const first = this.expression();
      if (this.accept(',')) return combine('+', async (names) => [await first(names)], this.list(')'));
      this.expect(')');
      return first;
    }
    const token = this.tokens[this.at] ?? '';
    if (!/^(\w|\.\d|['"].)/s.test(token) || LEVELS.has(token)) this.refuse();
    this.at++;
    if (/^['"]/.test(token)) return constant(token.slice(1, -1));
    return /^[\d.]/.test(token) ? constant(Number(token)) : (names) => names(token);
  }

  /** Reads entries that are separated by commas, up to `end`. */
  private entries(end: string, read: () => void): void {
    while (!this.accept(end)) {
      read();
      if (this.tokens[this.at] !== end) this.expect(',');
    }
  }

  private list(end: string): Expression {
    const items: Expression[] = [];
    this.entries(end, () => items.push(this.expression()));
    return (names) => evaluateAll(items, names);
  }

  /** An entry for which `readKey` gives null has no key, and is added to `unnamed`. */
  private dictionary(
    end: string,
    mark: string,
    readKey: () => Expression | null,
    unnamed: Expression[] = [],
  ): Expression {
    const keys: Expression[] = [];
    const items: Expression[] = [];
    this.entries(end, () => {
      const key = readKey();
      if (key !== null) {
        keys.push(key);
        this.expect(mark);
      }
      (key === null ? unnamed : items).push(this.expression());
    });
    return async (names) => {
      const values = await evaluateAll(items, names);
      return new Map((await evaluateAll(keys, names)).map((key, i) => [key, values[i]]));
    };
  }

  private member(holder: Expression): Expression {
    const name = this.tokens[this.at] ?? this.refuse();
    this.at++;
    return async (names) => memberOf(await holder(names), name);
  }

  private subscript(holder: Expression): Expression {
    const start = this.tokens[this.at] === ':' ? constant(0) : this.expression();
    if (this.accept(']')) return async (names) => itemOf(await holder(names), await start(names));
    this.expect(':');
    const end = this.tokens[this.at] === ']' ? constant(Number.POSITIVE_INFINITY) : this.expression();
    this.expect(']');
    return async (names) => {
      const [whole, from, to] = await evaluateAll([holder, start, end], names);
      return (typeof whole === 'string' ? whole : toItems(whole)).slice(toNumber(from), toNumber(to));
    };
  }

  private call(callee: Expression): Expression {
    const given: Expression[] = [];
    const readKeyword = (): Expression | null =>
      this.tokens[this.at + 1] === '=' ? constant(this.tokens[this.at++]) : null;
    const named = this.dictionary(')', '=', readKeyword, given);
    return async (names) => {
      const apply = await callee(names);
      if (typeof apply !== 'function') fail(`${describe(toText(apply))} is not a function.`);
      return apply(await evaluateAll(given, names), (await named(names)) as Map<Value, Value>);
    };
  }

  private accept(token: string | undefined): boolean {
    const isNext = this.tokens[this.at] === token;
    if (isNext) this.at++;
    return isNext;
  }

  private refuse(): never {
    const token = this.tokens[this.at];
    const cause = token === undefined ? 'it ends too soon' : `${describe(token)} is not understood there`;
    return fail(`${cause}. If it is valid Python, expand the file with ROS's own xacro.`);
  }
}

function combine(mark: string, left: Expression, right: Expression): Expression {
  return async (names) => {
    const first = await left(names);
    if (mark === 'and' || mark === 'or') return isTrue(first) === (mark === 'or') ? first : right(names);
    return OPERATORS[mark](first, await right(names));
  };
}
