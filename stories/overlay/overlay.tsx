import type { ReactNode } from 'react';
import type { InstanceOf } from 'tickstage';
import { Anchor, hooksWithTypes, useInstances } from 'tickstage/react';
import { type Alert, Alerts } from './alerts.js';
import { BERTHS, Duck } from './duck.js';
import { Feed } from './feed.js';
import type { Types } from './types.js';
import './overlay.css';

const { useSelect } = hooksWithTypes<Types>();

// No state lives here. Each part selects the little that it shows, and renders only when that changes.
export function Overlay(): ReactNode {
  const [alerts] = useInstances(Alerts);
  const [feed] = useInstances(Feed);
  return (
    <>
      {useInstances(Duck).map((duck) => (
        <NameLabel key={duck.id} duck={duck} />
      ))}
      <AlertBox alerts={alerts} />
      <div className="pond-bar">
        <GoalBar />
        <FeedSwitch feed={feed} />
      </div>
    </>
  );
}

function NameLabel({ duck }: { duck: InstanceOf<typeof Duck> }): ReactNode {
  const isQuacking = useSelect(() => duck.matches('afloat.quacking'));
  return (
    <Anchor to={duck} offset={[0, BERTHS[duck.vars.berth].label]} className="pond-name">
      <span data-quacking={isQuacking}>{duck.vars.handle}</span>
    </Anchor>
  );
}

function wordsFor(alert: Alert): [headline: string, detail: string] {
  if (alert.kind === 'goal') return ['Goal reached!', `${alert.goal} peas for the ducks`];
  return [alert.handle, alert.kind === 'gift' ? `gave ${alert.peas} peas` : 'came for a swim'];
}

function AlertBox({ alerts }: { alerts: InstanceOf<typeof Alerts> }): ReactNode {
  const { state, shown, waiting } = useSelect(() => ({
    state: alerts.state,
    shown: alerts.vars.shown,
    waiting: alerts.vars.waiting.length,
  }));
  const [headline, detail] = shown ? wordsFor(shown) : [];
  return (
    <div className="pond-alerts">
      {shown && (
        <div className="pond-alert" data-state={state} data-kind={shown.kind}>
          <p>
            <strong>{headline}</strong> {detail}
          </p>
          {waiting > 0 && <small>{waiting} more</small>}
          <button type="button" aria-label="Dismiss" onClick={() => alerts.send({ type: 'dismiss' })}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}

function GoalBar(): ReactNode {
  const { peas, goal } = useSelect(({ globals }) => ({ peas: globals.peas, goal: globals.goal }));
  return (
    <div className="pond-goal" role="progressbar" aria-label="Peas" aria-valuenow={peas} aria-valuemax={goal}>
      <div style={{ width: `${(100 * peas) / goal}%` }} />
      <span>
        {peas} of {goal} peas
      </span>
    </div>
  );
}

function FeedSwitch({ feed }: { feed: InstanceOf<typeof Feed> }): ReactNode {
  const isRunning = useSelect(() => feed.matches('running'));
  return (
    <button type="button" className="pond-feed" data-running={isRunning} onClick={() => feed.send({ type: 'toggle' })}>
      Simulated feed <b>{isRunning ? 'Pause' : 'Resume'}</b>
    </button>
  );
}
