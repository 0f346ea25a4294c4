import { useState } from "react";
import { mount, useModelContext } from "./host.tsx";
import { type Shown, selectionContext, type Trail } from "./trails.ts";

function Trails({ trails }: Shown) {
  const [selected, setSelected] = useState<Trail>();
  // The model cannot see the view. Told of the selection, it can answer "how long is this one?".
  useModelContext("selection", selected && selectionContext(selected));

  return (
    <div className="trails" role="radiogroup" aria-label="Trails">
      {trails.map((trail) => (
        <label className="trail" key={trail.id}>
          <input type="radio" name="trail" checked={trail === selected} onChange={() => setSelected(trail)} />
          <strong>{trail.name}</strong>
          <span className="muted">{`${trail.km} km · ${trail.difficulty}`}</span>
          <span className="summary muted">{trail.summary}</span>
          <span className="reason">{trail.reason}</span>
        </label>
      ))}
    </div>
  );
}

mount("trails", Trails);
