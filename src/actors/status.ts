/** Why an instance takes no part in the game. Its `status` is a sum of these, and 0 when it does. */
export const Status = {
  deactivated: 1,
  /** It waits in a persistent room that the game has left. */
  stored: 2,
  gone: 4,
  faulted: 8,
} as const;
