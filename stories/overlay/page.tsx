import type { ReactNode, SubmitEvent } from 'react';
import type { Gift } from './types.js';
import './page.css';

/** An ordinary page, which knows nothing of what floats over it. */
export function Page({ onGive }: { onGive: (gift: Gift) => void }): ReactNode {
  const give = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget, event.nativeEvent.submitter);
    onGive({ handle: String(form.get('handle')).trim() || 'you', peas: Number(form.get('peas')) });
  };
  return (
    <article className="pond-page">
      <p className="pond-masthead">
        <b>Puddlewick Pond</b> A made-up charity
      </p>
      <h2>Peas, please. Not bread.</h2>
      <p>Winter is coming to the pond. Put your name on a duck, and throw it some supper.</p>
      <form onSubmit={give}>
        <input
          name="handle"
          aria-label="Your duck's name"
          placeholder="Name a duck"
          maxLength={12}
          autoComplete="off"
        />
        <button type="submit" name="peas" value={5}>
          Give 5
        </button>
        <button type="submit" name="peas" value={25}>
          Give 25
        </button>
      </form>
      <details>
        <summary>Is any of this real?</summary>
        <p>Only the page. The supporters come from a simulated feed, and nothing that you type leaves this tab.</p>
      </details>
      <details>
        <summary>How does it work?</summary>
        <p>
          The feed is one of the game’s <a href="#streams">streams</a>, it speaks in <a href="#tags">tags</a>, and the
          alerts and ducks are <a href="#statecharts">statecharts</a>. The canvas covers this whole page, and lets every
          click through.
        </p>
      </details>
    </article>
  );
}
