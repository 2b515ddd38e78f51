// Loaded into the command by clock.ts. It skips as much time as the file `skip` says, and reports in the file `report`.
const { readFileSync, writeFileSync } = require('node:fs');
const promises = require('node:timers/promises');
const { ReadStream } = require('node:tty');

const report = { skipped: 0, waited: 0, read: '' };
const real = { now: performance.now.bind(performance), setTimeout, clearTimeout, push: ReadStream.prototype.push };
const pending = new Map();

performance.now = () => real.now() + report.skipped;
globalThis.setTimeout = (callback, delay = 0, ...args) => {
  const fire = () => {
    clearTimeout(timer);
    report.waited += delay;
    callback(...args);
  };
  const timer = real.setTimeout(fire, delay);
  pending.set(timer, { due: performance.now() + delay, fire });
  return timer;
};
globalThis.clearTimeout = (timer) => {
  pending.delete(timer);
  real.clearTimeout(timer);
};
promises.setTimeout = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
ReadStream.prototype.push = function (bytes) {
  report.read += bytes ?? '';
  return real.push.call(this, bytes);
};

const write = () => writeFileSync('report', JSON.stringify({ ...report, unsent: process.stdout.writableLength }));
process.on('exit', write);
setInterval(() => {
  report.skipped = Math.max(report.skipped, Number(readFileSync('skip', 'utf8')));
  for (const { due, fire } of pending.values()) if (due <= performance.now()) fire();
  write();
}, 10).unref();
