import { useEffect, useRef } from 'react';
import { type MenuOptions, type Menu as OpenMenu, openMenu } from '../menus/index.js';
import { useView } from './context.js';
import { useLatest } from './use-latest.js';

/** Props of `<Menu>`. They are the options of `openMenu`, and `onClose` is where to stop rendering it. */
export type MenuProps = MenuOptions;

function current<Value>(value: Value | (() => Value)): Value {
  return typeof value === 'function' ? (value as () => Value)() : value;
}

/** A menu of `tickstage/menus` that is open while it is rendered, and follows its props. */
export function Menu(props: MenuProps): null {
  const view = useView();
  const latest = useLatest(props);
  const menu = useRef<OpenMenu>(undefined);
  const { pause, dismissible, closeButton, closeOn, className } = props;
  useEffect(() => {
    let isRendered = true;
    const opened = openMenu(view, {
      ...latest.current,
      ...{ pause, dismissible, closeButton, closeOn, className },
      title: () => current(latest.current.title),
      text: () => current(latest.current.text) ?? '',
      items: () => current(latest.current.items),
      labels: () => current(latest.current.labels) ?? {},
      lang: latest.current.lang && (() => current(latest.current.lang) ?? ''),
      onMove: () => latest.current.onMove?.(),
      onClose: () => isRendered && latest.current.onClose?.(),
    });
    menu.current = opened;
    return () => {
      isRendered = false;
      opened.close();
    };
  }, [view, latest, pause, dismissible, closeButton, closeOn, className]);
  useEffect(() => menu.current?.refresh());
  return null;
}
