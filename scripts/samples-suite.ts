export interface Outcome {
  readonly verdict: 'ok' | 'exception' | 'FAILED';
  /** What was found; for an exception, its reason. */
  readonly note: string;
}

/** How one format's samples are recognised and checked. List it in `samples.ts`. */
export interface Suite {
  readonly name: string;
  /** Cases of its own, which are checked with or without a folder. */
  readonly generated?: readonly (readonly [name: string, file: string])[];
  takes(file: string): boolean;
  /** To throw is to fail. */
  check(file: string): Promise<Outcome>;
  close?(): Promise<void>;
}
