import { Chalk } from 'chalk';
import { AnsiEncoder, Fire, Frame } from '../dist/index.js';
import { CLI, fastest, heading, median, nodeMilliseconds, row, runNode } from './measure.js';

const SIZE = { width: 200, height: 100 };
const FRAMES = 150;
const rgb = (color) => [color >> 16, (color >> 8) & 255, color & 255];

function eachCell({ pixels, width, height }, paint) {
  let text = '\x1b[H';
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x++) text += paint(pixels[y * width + x], pixels[(y + 1) * width + x]);
    text += '\n';
  }
  return Buffer.from(text);
}

const chalk = new Chalk({ level: 3 });
const withChalk = (frame) => eachCell(frame, (top, bottom) => chalk.rgb(...rgb(top)).bgRgb(...rgb(bottom))('▀'));

/** Every cell as ▀, with one escape for whichever of its colours changed. */
function fullRepaint(frame) {
  let fore, back;
  return eachCell(frame, (top, bottom) => {
    const changes = [
      top !== fore && `38;2;${rgb(top).join(';')}`,
      bottom !== back && `48;2;${rgb(bottom).join(';')}`,
    ].filter(Boolean);
    [fore, back] = [top, bottom];
    return changes.length > 0 ? `\x1b[${changes.join(';')}m▀` : '▀';
  });
}

/** Returns a function that makes the next frames, and gives their mean size. */
function film(encode) {
  const [fire, frame] = [new Fire({ ...SIZE, style: 'flame', seed: 1 }), new Frame(SIZE.width, SIZE.height)];
  return (frames) => {
    let bytes = 0;
    for (let made = 0; made < frames; made++) {
      fire.step();
      fire.draw(frame);
      bytes += encode(frame).length;
    }
    return bytes / frames;
  };
}

function ours(options) {
  const encoder = new AnsiEncoder(options);
  return film((frame) => encoder.encode(frame));
}

/** Milliseconds a frame in each style, without the start. The styles take turns, so that a busy spell slows them alike. */
function throughCommand(styles) {
  const command = 'fire -W 200 -H 50 --seed 1 --color truecolor -o /dev/null'.split(' ');
  const time = (style, frames) => runNode(CLI, ...command, '--style', style, '-n', frames).milliseconds;
  const rounds = [1, 2, 3].map(() => styles.map((style) => (time(style, 3300) - time(style, 300)) / 3000));
  return styles.map((_, index) => median(rounds.map((round) => round[index])));
}

export default function run() {
  heading('--style flame at 200x50');
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
  const [bytes, repaint] = [ours()(FRAMES), film(fullRepaint)(FRAMES)];
  row(
    'bytes a frame',
    kilobytes(bytes),
    `full repaint ${kilobytes(repaint)}, ${(bytes / repaint).toFixed(2)}x`,
    'at most 0.5x',
    2 * bytes <= repaint,
  );
  row('bytes a frame, lossless', kilobytes(ours({ tolerance: 0 })(FRAMES)));

  const [next, nextWithChalk] = [ours(), film(withChalk)];
  const time = fastest(() => next(FRAMES), 1500) / FRAMES;
  const peer = fastest(() => nextWithChalk(FRAMES), 3000) / FRAMES;
  row(
    'step, draw and encode',
    `${time.toFixed(3)} ms`,
    `chalk per cell ${peer.toFixed(1)} ms, ${(peer / time).toFixed(1)}x`,
    'at least 20x',
    peer >= 20 * time,
  );

  const [command, fluid] = throughCommand(['flame', 'fluid']);
  row(
    'the same through the command',
    `${command.toFixed(3)} ms`,
    `chalk per cell, ${(peer / command).toFixed(1)}x`,
    'at least 20x',
    peer >= 20 * command,
  );

  row(
    '--style fluid through the command',
    `${fluid.toFixed(3)} ms`,
    `flame, ${(fluid / command).toFixed(1)}x the time`,
    'at most 6x, aim 3x',
    fluid <= 6 * command,
  );

  const node = nodeMilliseconds('-e', '0');
  for (const style of ['flame', 'fluid']) {
    const start = nodeMilliseconds(CLI, 'fire', '--frames', '1', '--style', style);
    const beside = `node -e 0: ${node.toFixed(0)} ms, ${(start / node).toFixed(2)}x`;
    row(
      `one frame of ${style} at 80x24, start to exit`,
      `${start.toFixed(0)} ms`,
      beside,
      'at most 2x',
      start <= 2 * node,
    );
  }
}
