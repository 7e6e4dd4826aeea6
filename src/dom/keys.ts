const TAKES_EVERY_KEY =
  'textarea, select, input:not([type=button], [type=submit], [type=checkbox]), [data-takes-keys] *';
const TAKES_SPACE_AND_ENTER = 'button, a[href], summary, input, [role=button]';

/** Whether the focused element, such as a text field or a button, uses this key itself. */
export function belongsToPage(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches(TAKES_EVERY_KEY)) return true;
  return /^(Space|(Numpad)?Enter)$/.test(event.code) && target.matches(TAKES_SPACE_AND_ENTER);
}
