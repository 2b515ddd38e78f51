// These tests install the package as a user would, so they need the npm registry. `npm run test:package` runs them.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ENV, LEVEL, ROOT, has, until } from '../support/cli.js';
import { codeBlocks, commandsIn } from '../support/markdown.js';
import { framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';

/** How to start each shell without its profile, and have it print the status of every line. */
const SHELLS = {
  bash: ['bash --norc -i', `PROMPT_COMMAND='echo "status=$?."'`],
  zsh: ['zsh -f -i', 'precmd() { echo "status=$?." }'],
  fish: ['fish --no-config -i', 'function report --on-event fish_postexec; echo "status=$status."; end'],
};

const root = mkdtempSync(join(tmpdir(), 'fire2d-readme-'));
const home = join(root, 'bash');
const QUIET_NPM =
  'unset $(env | grep -o "^npm_[a-z_]*" | grep -v ^npm_config); export npm_config_prefer_offline=true npm_config_audit=false';

async function sh(script, cwd) {
  return (await promisify(execFile)('bash', ['-ec', `${QUIET_NPM}\n${script}`], { cwd, env: ENV, maxBuffer: 2 ** 28 }))
    .stdout;
}

beforeAll(async () => {
  for (const name of Object.keys(SHELLS)) {
    const clone = join(root, name, 'fire2d');
    const filter = (path) => !/^(\.git|node_modules|dist|.*\.tgz)$/.test(relative(ROOT, path));
    cpSync(ROOT, clone, { recursive: true, filter });
    // The README's `npm test` would otherwise run the whole of the other suite.
    await sh('npm pkg set scripts.test="node --version"', clone);
    await sh(
      'git init -q && git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm copy',
      clone,
    );
  }
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

test('before the install, the command says what to do', async () => {
  const output = await sh('node bin/fire2d.js fire 2>&1 || echo $?', join(home, 'fire2d'));
  expect(output).toMatch(/^fire2d: .*npm install.*\n1\n$/);
});

test.each(Object.keys(SHELLS).filter(has))("the README's lines can be typed into %s", async (name) => {
  const shell = await Shell.open(100, 45);
  await shell.run(`cd ${join(root, name, 'fire2d')}; ${QUIET_NPM}`);
  const [start, report] = SHELLS[name];
  const prompts = shell.output.length;
  shell.type(`exec ${start}\r`);
  await until(() => /[$#%>]\s*$/.test(shell.screen.lines().join('\n').trimEnd()) && shell.output.length > prompts + 20);
  for (const line of [report, ...commandsIn('README.md')]) {
    const [length, frames] = [shell.output.length, shell.frames];
    const status = () => /status=(\d+)\./.exec(shell.output.slice(length))?.[1];
    const endsByItself = /--duration| play | run /.test(line);
    const isLive = () => !endsByItself && shell.frames > frames + (line.includes('--interactive') ? 0 : 5);
    shell.type(`${line}\r`);
    await until(() => status() || isLive(), line, 280_000);
    if (!status()) shell.type('q');
    await until(status, line);
    expect(status(), `${line}\n${shell.output.slice(-2000)}`).toBe('0');
  }
});

test('it installs from git', async () => {
  await sh('mkdir tool; cd tool; npm init -y; npm install --allow-git=all "git+file://$PWD/../fire2d"', home);
  expect(existsSync(join(home, 'tool/node_modules/fire2d/dist/index.js'))).toBe(true);
});

test.each(['fire2d', 'game', 'tool'])('the three uses and the library example work in %s', async (project) => {
  const cwd = join(home, project);
  cpSync(LEVEL, join(cwd, 'level.txt'));
  expect(await sh('npx fire2d fire --height 40 --frames 1', cwd)).toMatch(/^(.*\n){40}$/);
  expect(await sh('npx fire2d light --map level.txt --at 10,5', cwd)).toContain('▀');
  expect(framesOf(await sh('npx fire2d fire > fire.ans; cat fire.ans', cwd))).toHaveLength(150);
  writeFileSync(join(cwd, 'example.mjs'), codeBlocks('README.md', 'js')[0]);
  expect(await sh('node example.mjs', cwd)).toMatch(/Float64Array[^]*\nfalse\n[^]*▄/);
});

test('the tarball holds only what runs', () => {
  const installed = join(home, 'game/node_modules/fire2d');
  expect(readdirSync(installed).sort().join(' ')).toBe('CHANGELOG.md LICENSE README.md bin dist docs package.json');
  expect(readdirSync(join(installed, 'docs'))).toEqual(
    readdirSync(join(ROOT, 'docs')).filter((name) => name !== 'media'),
  );
  expect(existsSync(join(installed, 'dist/types/index.d.ts'))).toBe(true);
});

test('fire2d/webgl loads without a DOM', async () => {
  const script = `import('fire2d/webgl').then((module) => console.log(Object.keys(module).join()))`;
  expect(await sh(`node -e "${script}"`, join(home, 'game'))).toBe('LightPainter\n');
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
  cpSync(join(ROOT, 'test/package/consumer.mts'), join(cwd, 'consumer.mts'));
  cpSync(join(ROOT, 'test/package/painter.mts'), join(cwd, 'painter.mts'));
  const files = lib.includes('dom') ? ['consumer.mts', 'painter.mts'] : ['consumer.mts'];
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
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  expect(await sh(`"${ROOT}/node_modules/.bin/tsc" || echo failed`, cwd)).toBe('');
});
