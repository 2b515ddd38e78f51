import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decode as decodePng } from 'fast-png';
import sixel from 'sixel';
import { CLI, heading, isInstalled, row, skip } from './measure.js';

const FIRE = [process.execPath, CLI, 'fire', '--seed', '1'];
const FLAME = [...FIRE, '--style', 'flame'];

/** The processor time and wall time of a command, in milliseconds, and the bytes that it prints. The least of three runs. */
function cost(scratch, command) {
  const out = join(scratch, 'printed');
  const script = 'TIMEFORMAT="%3U %3S %3R"; time "${@:2}" >"$1" 2>/dev/null';
  const once = () => {
    const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', out, ...command], { encoding: 'utf8' });
    if (status !== 0) throw new Error(`${command.join(' ')} failed`);
    const [user, system, wall] = stderr.split(' ').map((seconds) => 1000 * Number(seconds));
    return { processor: user + system, wall };
  };
  const runs = [once(), once(), once()];
  const least = (kind) => Math.min(...runs.map((run) => run[kind]));
  return { milliseconds: least('processor'), wall: least('wall'), bytes: statSync(out).size, out };
}

/** Per frame, without the start: the difference between a long run and a short one. */
function perFrame(scratch, commandFor, [few, many]) {
  const [short, long] = [few, many].map((frames) => cost(scratch, commandFor(frames)));
  return {
    milliseconds: (long.milliseconds - short.milliseconds) / (many - few),
    bytes: (long.bytes - short.bytes) / (many - few),
  };
}

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

function framesInto(folder, ...options) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  return [...FIRE, ...options, '-o', join(folder, '%03d.png')];
}

function pngSequence(scratch, name, options) {
  const [folder, copies, raw] = ['frames', 'copies', 'raw'].map((name) => join(scratch, name));
  const ours = cost(scratch, framesInto(folder, ...options.split(' '), '-n', '60'));
  spawnSync('ffmpeg', ['-i', join(folder, '%03d.png'), '-f', 'rawvideo', '-pix_fmt', 'rgb24', raw]);
  mkdirSync(copies, { recursive: true });
  const input = '-y -f rawvideo -pix_fmt rgb24 -s 1920x1080 -i'.split(' ');
  const peer = cost(scratch, ['ffmpeg', ...input, raw, join(copies, '%03d.png')]);
  rmSync(raw);
  const [size, peerSize] = [folder, copies].map(
    (name) => filesIn(name).reduce((sum, file) => sum + statSync(file).size, 0) / 6e4,
  );
  for (const [kind, label] of Object.entries({ milliseconds: `PNGs, 1080p, ${name}`, wall: '  in wall time' })) {
    const describe = (result, kilobytes) => `${(result[kind] / 60).toFixed(1)} ms, ${kilobytes.toFixed(0)} KB`;
    const times = peer[kind] / ours[kind];
    const beside = `ffmpeg ${describe(peer, peerSize)}, ${times.toFixed(2)}x`;
    row(label, describe(ours, size), beside, 'at least 1.5x', times >= 1.5);
  }
}

function video(scratch) {
  const { milliseconds, wall, bytes } = cost(scratch, [
    ...FIRE,
    ...'--scene fireplace --size 1920x1080 -d 2 -f mp4'.split(' '),
  ]);
  const seconds = (time) => `${(time / 1000).toFixed(1)} s`;
  row(
    '2 s of the fireplace, 1080p MP4',
    `${seconds(milliseconds)}, ${(bytes / 1e6).toFixed(1)} MB`,
    `wall time ${seconds(wall)}`,
  );
}

function sixelPsnr(scratch, reference) {
  const text = readFileSync(cost(scratch, [...FLAME, '-g', 'sixel', '--size', '800x400', '-n', '2']).out, 'latin1');
  const { data8 } = sixel.decode(/\x1bP[\d;]*q([^\x1b]*)/.exec(text)[1]);
  const { data } = decodePng(readFileSync(reference));
  const squares = data.reduce((sum, value, at) => sum + (value - data8[at + Math.floor(at / 3)]) ** 2, 0);
  return 10 * Math.log10(255 ** 2 / (squares / data.length));
}

const DISPLAYS = [
  { name: 'sixel', options: '--size 800x400', chafa: '-f sixel -s 100x50', bytes: 1 / 2, speed: 2 },
  { name: 'kitty', options: '--size 800x400', chafa: '-f kitty -s 100x50', bytes: 1 / 15, speed: 1 },
  {
    name: 'sextants',
    options: '-W 200 -H 50',
    chafa: '-f symbols -c full -O 9 --symbols sextant -s 200x50',
    bytes: 1 / 2,
    speed: 10,
  },
];

function displays(scratch) {
  const folder = join(scratch, 'frames');
  cost(scratch, framesInto(folder, '--style', 'flame', '--size', '800x400', '-n', '35'));
  const files = filesIn(folder);
  for (const { name, options, chafa, bytes, speed } of DISPLAYS) {
    const ours = perFrame(
      scratch,
      (frames) => [...FLAME, '--color', 'truecolor', '-g', name, ...options.split(' '), '-n', frames],
      [30, 180],
    );
    const peer = perFrame(
      scratch,
      (frames) => ['chafa', '--stretch', '--threads', '1', ...chafa.split(' '), ...files.slice(0, frames)],
      [5, 35],
    );
    const [share, times] = [ours.bytes / peer.bytes, peer.milliseconds / ours.milliseconds];
    const describe = (result) => `${result.milliseconds.toFixed(1)} ms, ${(result.bytes / 1000).toFixed(0)} KB`;
    const beside = `chafa ${describe(peer)}, ${times.toFixed(1)}x, ${share.toFixed(3)} of the bytes`;
    row(
      `flame -g ${name} ${options}`,
      describe(ours),
      beside,
      `${speed}x, ${bytes.toFixed(3)}`,
      share <= bytes && times >= speed,
    );
  }
  const psnr = sixelPsnr(scratch, files[0]);
  row('sixel, PSNR', `${psnr.toFixed(1)} dB`, '', 'at least 35', psnr >= 35);
}

export default function run(scratch) {
  heading('Exports and displays: processor time and bytes a frame, through the command');
  if (isInstalled('ffmpeg')) {
    for (const style of ['flame', 'fluid']) pngSequence(scratch, style, `--style ${style} --size 1920x1080`);
    pngSequence(scratch, 'flame at --scale 6', '--style flame -W 320 -H 90 --scale 6');
    video(scratch);
  } else skip('PNGs and MP4', 'needs ffmpeg');
  if (isInstalled('chafa')) displays(scratch);
  else skip('displays', 'needs chafa');
}
