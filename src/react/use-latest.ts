import { useInsertionEffect, useRef } from 'react';

/** Holds the value of the last committed render, so that an inline callback need not restart an effect. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}
