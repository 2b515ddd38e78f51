import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';
import { commandsIn } from './support/markdown.js';

test('no command carries a comment, which zsh and cmd would take for arguments', () => {
  const pages = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  const commands = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap(commandsIn);
  expect(commands.length).toBeGreaterThan(20);
  expect(commands.filter((line) => /(^|\s)#/.test(line))).toEqual([]);
});

test.each(commandsIn('README.md'))('%s uses only what cmd and PowerShell 5.1 have too', (line) => {
  expect(line).toMatch(/^(npm|npx|cd|mkdir)( [\w./,=-]+| "[\w ]+")+$/);
  // PowerShell keeps a bare `--` for itself, and `ls` is no program there.
  expect(line).not.toMatch(/ (--|ls)( |$)/);
});
