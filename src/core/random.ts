/** Scrambles 32 bits, so that neighbouring inputs give unrelated outputs. */
export function hash32(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** A seeded random number generator in the style of SplitMix: a Weyl sequence passed through `hash32`. */
export class Random {
  private state = 0;

  constructor(private readonly seed: number) {
    this.jumpTo(0);
  }

  /** Switches to the stream with this number. A fire uses one stream per step, so that it can repeat exactly. */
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

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }
}
