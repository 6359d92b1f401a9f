import { OsculateError } from '../../../core/errors.ts';
import { decodeText } from '../../../io/readers/text.ts';
import { parseExpression } from './expression.ts';
import { builtins, fail, itemOf, toNumber, type Value } from './values.ts';

/** The tags that xacro adds to YAML, each with its factor to radians or metres. They mark an expression. */
const UNITS = { degrees: Math.PI / 180, radians: 1, meters: 1, millimeters: 0.001, foot: 0.3048, inches: 0.0254 };
const MOST_BYTES = 1_000_000;

/** What `xacro.load_yaml` returns. */
export async function readYAML(bytes: Uint8Array): Promise<Value> {
  if (bytes.length > MOST_BYTES) throw new OsculateError('LIMIT_EXCEEDED', 'a YAML file may hold at most 1 MB.');
  const { isScalar, parseDocument, visit } = await import('yaml');
  const names = builtins();
  const customTags = Object.keys(UNITS).map((unit) => ({ tag: `!${unit}`, resolve: (text: string) => text }));
  const document = parseDocument(decodeText(bytes), { customTags, merge: true, uniqueKeys: false, logLevel: 'silent' });
  if (document.errors.length > 0) fail(`this is not valid YAML: ${document.errors[0].message.split('\n')[0]}`);
  try {
    const measures: { tag?: string; value: unknown }[] = [];
    visit(
      document,
      (_, node) => void (isScalar(node) && Object.hasOwn(UNITS, node.tag?.slice(1) ?? '') && measures.push(node)),
    );
    for (const node of measures) {
      const amount = await parseExpression(String(node.value))(async (name) => itemOf(names, name));
      node.value = toNumber(amount) * UNITS[node.tag?.slice(1) as keyof typeof UNITS];
    }
    return document.toJS({ mapAsMap: true });
  } catch (error) {
    // The library throws at an alias that is unknown, or that repeats too much.
    return fail((error as Error).message);
  }
}
