// A room's grid is one tab stop. These keys move within it.

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** Handles a key press on a button in a table's body by focusing the button that it leads to. */
export function moveFocus(event: Pick<KeyboardEvent, "key" | "target" | "preventDefault">): void {
  const move = MOVES[event.key];
  const cell = (event.target as Element).closest("td");
  const row = cell?.closest("tr");
  if (!move || !cell || !row) return;
  event.preventDefault();

  const nextRow = row.closest("tbody")?.rows[row.sectionRowIndex + move[0]];
  // Column 0 holds the day's name.
  const nextColumn = Math.min(Math.max(cell.cellIndex + move[1], 1), row.cells.length - 1);
  nextRow?.cells[nextColumn]?.querySelector("button")?.focus();
}
