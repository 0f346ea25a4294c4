import { useEffect } from "react";
import { mount, useHost, useViewState } from "./host.tsx";
import { noteOn, withoutRepeats } from "./picks.ts";
import { factsOf, type Shown, selectionContext } from "./trails.ts";

function Trails({ trails, unknown }: Shown) {
  const { setContext } = useHost();
  // The host keeps this for when the chat is reopened.
  const [state, setState] = useViewState<{ selected?: string }>({});
  const selected = trails.find(({ id }) => id === state.selected);
  // The model cannot see the view. Told of the selection, it can answer "how long is this one?".
  useEffect(() => setContext("selection", selected && selectionContext(selected)), [setContext, selected]);
  const note = noteOn("trail", trails, unknown);

  return (
    <div className="trails" role="radiogroup" aria-label="Trails">
      {withoutRepeats(trails).map((trail) => (
        <label className="trail" key={trail.id}>
          <input
            type="radio"
            name="trail"
            checked={trail === selected}
            onChange={() => setState({ selected: trail.id })}
          />
          <span className="heading">
            <strong>{trail.name}</strong>
            <span className="muted">{factsOf(trail)}</span>
          </span>
          <span className="muted">{trail.summary}</span>
          <span className="reason">{trail.reason}</span>
        </label>
      ))}
      {note && <p className="muted">{note}</p>}
    </div>
  );
}

mount("trails", Trails);
