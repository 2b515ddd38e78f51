import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, ENV, fire2d, has, scratch, until } from '../support/cli.js';
import { Shell } from '../support/shell.js';

/** How to start each with no files of the user's, to load the script, and to get a prompt that ends in `% `. */
const SHELLS = {
  bash: ['bash --norc', "source <(fire2d completion bash); PS1='ready% '"],
  zsh: ['zsh -f', "source <(fire2d completion zsh); PS1='ready%% '"],
  fish: [
    'fish --no-config',
    "set fish_autosuggestion_enabled 0; fire2d completion fish | source; function fish_prompt; echo -n 'ready% '; end",
  ],
};

/** What is typed before Tab, and the line after it. */
const CASES = [
  ['fire2d li', 'fire2d light'],
  ['fire2d --sce', 'fire2d --scene'],
  ['fire2d fire --scene fi', 'fire2d fire --scene fireplace'],
  ['fire2d -s camp', 'fire2d -s campfire'],
  ['fire2d fire --palette=pu', 'fire2d fire --palette=purple'],
  ['fire2d light --map cav', 'fire2d light --map cavern.txt'],
  ['fire2d light --at 1,1 -o my', 'fire2d light --at 1,1 -o my\\ fire.ans'],
  ['fire2d play cav', 'fire2d play cavern.txt'],
  ['fire2d run -- unlikely-pro', 'fire2d run -- unlikely-program'],
  ['fire2d run -p blue unlikely-pro', 'fire2d run -p blue unlikely-program'],
  ['fire2d run -- cat cav', 'fire2d run -- cat cavern.txt'],
  ['fire2d run --pal', 'fire2d run --palette'],
  ['fire2d --vers', 'fire2d --version'],
  ['fire2d -ip pur', 'fire2d -ip purple'],
  ['fire2d -pblue --sce', 'fire2d -pblue --scene'],
  ['fire2d --scene "camp', 'fire2d --scene "campfire"'],
  ['fire2d fire > cav', 'fire2d fire > cavern.txt'],
  ['fire2d --background transp', 'fire2d --background transparent'],
  ['fire2d -p black,crims', 'fire2d -p black,crimson'],
  ['fire2d --font cav', 'fire2d --font cavern.txt'],
  ['fire2d completion z', 'fire2d completion zsh'],
];

describe.each(Object.keys(SHELLS))('in %s', (name) => {
  test.runIf(has(name))('Tab completes subcommands, options, choices, files and the command after run', async () => {
    const shell = await Shell.open(100, 60);
    const { folder } = shell;
    writeFileSync(join(folder, 'fire2d'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
    writeFileSync(join(folder, 'unlikely-program'), '', { mode: 0o755 });
    for (const file of ['cavern.txt', 'my fire.ans']) writeFileSync(join(folder, file), '');
    const [start, setUp] = SHELLS[name];
    const line = () => shell.screen.lines()[shell.screen.terminal.buffer.active.cursorY].trimEnd();
    const shows = (text) =>
      until(async () => (await shell.settle(), line() === `ready% ${text}`.trim()), `"${text}" in ${name}`);
    shell.type(`HOME="$PWD" PATH="$PWD:${ENV.PATH}" exec ${start}\r${setUp}\r`);
    await shows('');
    for (const [typed, completed] of CASES) {
      shell.type(`${typed}\t`);
      await shows(completed);
      shell.type('\x15');
      await shows('');
    }
  });
});

test('a value that is no file and has no choices is offered nothing', () => {
  expect(fire2d(['complete', '--', 'fire', '--fps', '']).text).toBe(':4\n');
});

test.each(['fire --background', 'fire --palette', 'light --light-color', 'light --ambient'])(
  '%s is offered colours',
  (option) => {
    expect(fire2d(`complete -- ${option} gol`).text).toBe('gold\ngoldenrod\n:4\n');
  },
);

test('--font is offered the installed families, and files for a path', () => {
  const folder = scratch();
  const fonts = ['Fira Sans', 'Fira Sans', 'Fira Code', 'Lato'].map((family) => `/a.ttf\t0\tTrueType\t${family}`);
  writeFileSync(join(folder, 'fc-list'), `#!/bin/sh\necho '${fonts.join('\n')}'\n`, { mode: 0o755 });
  const offered = (typed) => fire2d(`complete -- fire --font ${typed}`, { cwd: folder, env: { PATH: folder } }).text;
  expect(offered('Fi')).toBe('FiraCode\nFiraSans\n:4\n');
  expect(offered('Fi/')).toBe(':0\n');
  writeFileSync(join(folder, 'Fine.ttf'), '');
  expect(offered('Fi')).toBe(':0\n');
});

test.each(['fire', 'light', 'run'])('%s --help lists choices once', (command) => {
  expect(fire2d(`${command} --help`).text.match(/truecolor,|"truecolor"/g)).toEqual(['truecolor,']);
});
