import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROBED } from './live.js';
import { heading, isInstalled, row, runNode, skip } from './measure.js';

/** The fastest of some exports of the fireplace. */
function fastestExport(probe, runs, ...args) {
  process.env.FIRE2D_PROBE = probe;
  const usages = Array.from({ length: runs }, () => {
    const { milliseconds } = runNode(
      ...PROBED,
      ...'fire --scene fireplace --seed 1 --size 1920x1080'.split(' '),
      ...args,
    );
    return { ...JSON.parse(readFileSync(probe, 'utf8')), seconds: milliseconds / 1000 };
  });
  return usages.sort((a, b) => a.seconds - b.seconds)[0];
}

export default function run(scratch) {
  const probe = join(scratch, 'probe.json');
  heading('Scenes');
  const still = fastestExport(probe, 3, '-o', join(scratch, 'still.png'));
  const processor = `${(still.cpu / 1000).toFixed(2)} s of processor time`;
  row(
    'the fireplace at 1920x1080, as a PNG',
    `${still.seconds.toFixed(2)} s`,
    processor,
    'under 1.4 s',
    still.seconds < 1.4,
  );
  row('its peak memory', `${still.megabytes.toFixed(0)} MB`, '', 'under 250 MB', still.megabytes < 250);
  if (isInstalled('ffmpeg')) {
    const { seconds, cpu } = fastestExport(probe, 1, '--duration', '2', '-o', join(scratch, 'video.mp4'));
    row(
      'two seconds of it as MP4',
      `${seconds.toFixed(1)} s`,
      `${(cpu / 1000).toFixed(1)} s of processor time, without ffmpeg's`,
      'under 5.4 s',
      seconds < 5.4,
    );
  } else skip('two seconds of it as MP4', 'needs ffmpeg');
}
