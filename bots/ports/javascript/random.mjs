/** Each bit of the result depends on every one of the argument's lowest 32. */
export function mixBits(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b); // the constants are MurmurHash3's
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Random numbers that can be seeded, unlike those of Math.random. */
export class Random {
  constructor(seed) {
    this.state = seed | 0;
  }

  /** A whole number from 0 to limit - 1. */
  below(limit) {
    this.state = (this.state + 0x9e3779b9) | 0;
    return Math.floor(((mixBits(this.state) >>> 0) / 2 ** 32) * limit);
  }

  shuffled(items) {
    const copy = [...items];
    for (let last = copy.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [copy[last], copy[other]] = [copy[other], copy[last]];
    }
    return copy;
  }
}
