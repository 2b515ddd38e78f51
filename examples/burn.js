import { setTimeout as sleep } from 'node:timers/promises';
import { AnsiEncoder, Fire, Frame, textSource } from 'fire2d';

const fire = new Fire({ width: 80, height: 40, source: textSource('DONE') });
const frame = new Frame(fire.width, fire.height);
const encoder = new AnsiEncoder();
for (let count = 0; count < 60; count++, await sleep(33)) {
  fire.step();
  fire.draw(frame);
  process.stdout.write(encoder.encode(frame).slice());
}
console.log();
