// Keeps out of the library the operations whose rounding ECMAScript leaves to the engine.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

/** The replacements themselves, and what gives no answer or is excepted from the promise. */
const EXEMPT = ['math/elementary.ts', 'cli/', 'batch/gpu/', 'batch/jobs/'];

/** A power of two is allowed, since it is exact for the whole exponents that the source uses. */
const ENGINE_ROUNDED =
  /\bMath\.(a?(sin|cos|tan)h?|atan2|hypot|pow|exp|expm1|log|log2|log10|log1p|cbrt)\b|(?<!(^|[^\w.])2) \*\*=? /;

const root = process.argv[2] ?? 'src';
const faults = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => file.endsWith('.ts') && !EXEMPT.some((start) => file.startsWith(start)))
  .flatMap((file) =>
    readFileSync(join(root, file), 'utf8')
      .split('\n')
      .flatMap((line, i) =>
        ENGINE_ROUNDED.test(line.replace(/^\s*\/?\*.*|\/\/.*/, '')) ? [`${file}:${i + 1}: ${line.trim()}`] : [],
      ),
  );
console.log([...faults, `${faults.length} lines round as the engine pleases. Use src/math/elementary.ts.`].join('\n'));
if (faults.length > 0) process.exitCode = 1;
