import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ENV, LEVEL, ROOT, until } from '../support/cli.js';
import { framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';

const README = readFileSync(join(ROOT, 'README.md'), 'utf8');
const blocks = (language) =>
  [...README.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);
// `npm test` is the command that is running now.
const COMMANDS = blocks('sh')
  .flatMap((block) => block.trim().split('\n'))
  .filter((line) => !line.endsWith('npm test'));

const home = mkdtempSync(join(tmpdir(), 'fire2d-readme-'));
const clone = join(home, 'fire2d');
const QUIET_NPM =
  'unset $(env | grep -o "^npm_[a-z_]*" | grep -v ^npm_config); export npm_config_prefer_offline=true npm_config_audit=false';

async function sh(script, cwd) {
  return (await promisify(execFile)('bash', ['-ec', `${QUIET_NPM}\n${script}`], { cwd, env: ENV, maxBuffer: 2 ** 28 }))
    .stdout;
}

beforeAll(async () => {
  cpSync(ROOT, clone, {
    recursive: true,
    filter: (path) => !/^(\.git|node_modules|dist|.*\.tgz)$/.test(relative(ROOT, path)),
  });
  await sh(
    'git init -q && git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm copy',
    clone,
  );
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

test.each(COMMANDS)('%s', { timeout: 300_000 }, async (command) => {
  const shell = await Shell.open(100, 45);
  await shell.run(`cd ${clone}; ${QUIET_NPM}`);
  shell.type(`(set -e; ${command.split('#')[0]}); echo "status=$?"\r`);
  const status = () => /status=(\d+)/.exec(shell.output.slice(-200))?.[1];
  await until(
    () => status() || shell.frames > 5 || (command.includes('--interactive') && shell.frames > 0),
    command,
    280_000,
  );
  if (!status()) shell.type('q');
  await until(status);
  expect(status(), shell.output.slice(-2000)).toBe('0');
});

test.each(['fire2d', 'game', 'tool'])('the three uses and the library example work in %s', async (project) => {
  const cwd = join(home, project);
  cpSync(LEVEL, join(cwd, 'level.txt'));
  expect(await sh('npx fire2d fire --height 40 --frames 1', cwd)).toMatch(/^(.*\n){40}$/);
  expect(await sh('npx fire2d light --map level.txt --at 10,5', cwd)).toContain('▀');
  expect(framesOf(await sh('npx fire2d fire > fire.ans; cat fire.ans', cwd))).toHaveLength(150);
  writeFileSync(join(cwd, 'example.mjs'), blocks('js')[0]);
  expect(await sh('node example.mjs', cwd)).toMatch(/Float64Array[^]*\nfalse\n[^]*▄/);
});

test('the tarball holds only what runs', () => {
  const installed = join(home, 'game/node_modules/fire2d');
  expect(readdirSync(installed).sort()).toEqual(['LICENSE', 'README.md', 'bin', 'dist', 'package.json']);
  expect(existsSync(join(installed, 'dist/types/index.d.ts'))).toBe(true);
});

test.each(
  ['nodenext', 'bundler'].flatMap((resolution) => [
    [resolution, 'es2022', ''],
    [resolution, 'es2022,dom', ''],
    [resolution, 'es2022', 'node'],
    [resolution, 'es2022,dom', 'node'],
  ]),
)('the installed types compile under %s, with the libraries %s and the types "%s"', async (resolution, lib, types) => {
  const cwd = join(home, 'game');
  cpSync(join(ROOT, 'test/support/consumer.mts'), join(cwd, 'consumer.mts'));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: false,
    skipDefaultLibCheck: true,
    target: 'es2022',
    module: resolution === 'bundler' ? 'esnext' : resolution,
    moduleResolution: resolution,
    lib: lib.split(','),
    types: types ? [types] : [],
    typeRoots: [join(ROOT, 'node_modules/@types')],
  };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['consumer.mts'] }));
  expect(await sh(`"${ROOT}/node_modules/.bin/tsc" || echo failed`, cwd)).toBe('');
});
