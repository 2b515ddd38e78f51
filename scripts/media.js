// Remakes every picture in the docs, with fire2d itself. The screenshots need xterm, Xvfb and ImageMagick.
import { execFileSync } from 'node:child_process';

const SMALL_FIRE = 'fire --size 260x160 --duration 2 --fps 25';
const ALGORITHM = 'light --at 10,5 --width 400 --algorithm';

const PICTURES = {
  'fireplace.gif': 'fire --scene fireplace --size 640x360 --duration 1.6 --fps 25 --tolerance 6',
  'torches.gif':
    'light --at 10,5 --at 34,14 --at 24,4 --at 5,14 --torch --range 24 --softness 0.08 --width 400 --scale 2 --duration 2 --fps 20 --light-color ffb868 --light-color ffa050 --light-color ffc880 --light-color ff9858',
  'fire.gif': SMALL_FIRE,
  'text.gif': `${SMALL_FIRE} --text Hello --palette blue`,
  'campfire.gif': `${SMALL_FIRE} --scene campfire`,
  'pixels.png': 'light --at 10,5 --width 80 --scale 5 --algorithm pixels',
  'rays.png': `${ALGORITHM} rays --rays 30 --show-rays`,
  'endpoints.png': `${ALGORITHM} endpoints --show-rays`,
  'interval-tree.png': `${ALGORITHM} interval-tree`,
  'exact.png': `${ALGORITHM} exact --show-rays`,
};

for (const [name, command] of Object.entries(PICTURES)) {
  execFileSync(process.execPath, ['bin/fire2d.js', ...command.split(' '), '--seed', '4', '-o', `docs/media/${name}`], {
    stdio: 'inherit',
  });
}

const SCREENSHOTS = {
  'terminal-fire.png': 'fire --height 40 --seed 4',
  'terminal-light.png': 'light --map examples/level.txt --at 10,5',
};
// 80 by 24 cells of this font fill the screen.
const SCREEN = '-screen 0 640x408x24 -dpi 96';
const XTERM = 'xterm -bg black -fg black -b 0 -bw 0 -fa DejaVuSansMono -fs 10 -geometry 80x24';

for (const [name, command] of Object.entries(SCREENSHOTS)) {
  const shown = `${XTERM} -e sh -c 'node bin/fire2d.js ${command}; sleep 9'`;
  const script = `${shown} & sleep 4; import -window root -strip docs/media/${name}; kill $!`;
  execFileSync('xvfb-run', ['-a', '-s', SCREEN, 'sh', '-c', script], { env: { ...process.env, LC_ALL: 'C.UTF-8' } });
}
