// The executable imports this file, so it may not import inkjs or touch the DOM.

/** The box's own words. A translation has them too. */
export interface DialogueLabels {
  /** What a screen reader calls the box, and the list of choices. */
  dialogue: string;
  choices: string;
  /** The buttons. */
  next: string;
  back: string;
  backlog: string;
  auto: string;
  skip: string;
  close: string;
}

export const DEFAULT_LABELS: DialogueLabels = {
  dialogue: 'Dialogue',
  choices: 'Choices',
  next: 'Next',
  back: 'Back',
  backlog: 'Log',
  auto: 'Auto',
  skip: 'Skip',
  close: 'Close',
};
