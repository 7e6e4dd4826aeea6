/** Hands out names. Tiled lets things share one, and the engine does not: the second `walls` is `walls 2`. */
export class Names {
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();

  claim(wanted: string): string {
    let count = this.counts.get(wanted) ?? 1;
    let name = wanted;
    while (this.taken.has(name)) name = `${wanted} ${++count}`;
    this.counts.set(wanted, count);
    this.taken.add(name);
    return name;
  }
}
