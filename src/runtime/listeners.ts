import type { EventEmitter } from 'node:events';

/** Listeners that are removed together. */
export class Listeners {
  private readonly removers: (() => void)[] = [];

  add<Value>(emitter: EventEmitter, event: string, listener: (value: Value) => unknown): this {
    emitter.on(event, listener);
    this.removers.push(() => emitter.off(event, listener));
    return this;
  }

  removeAll(): void {
    for (const remove of this.removers.splice(0)) remove();
  }
}
