/** Scrambles 32 bits, so that neighbouring inputs give unrelated outputs. */
export function hash32(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** A seeded stream of random numbers. */
export class Random {
  private state = 0;

  constructor(private readonly seed: number) {
    this.jumpTo(0);
  }

  /** Moves to a numbered stream of its own. A fire takes one per step, which lets it repeat exactly. */
  jumpTo(stream: number): void {
    this.state = hash32(hash32(this.seed) + Math.imul(stream, 0x632be5ab));
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    return hash32((this.state = (this.state + 0x9e3779b9) | 0));
  }

  /** At least 0 and below 1. */
  next(): number {
    return (this.bits() >>> 8) / 0x1000000;
  }

  between(least: number, most: number): number {
    return least + (most - least) * this.next();
  }
}
