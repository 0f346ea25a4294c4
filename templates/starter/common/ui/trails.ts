// What render_trails returns, and how the view words it for the user and for the model.

export interface Trail {
  id: string;
  name: string;
  km: number;
  difficulty: string;
  summary: string;
  reason: string;
}

export interface Shown {
  trails: Trail[];
  unknown: string[];
}

export function factsOf(trail: Trail): string {
  return `${trail.km} km · ${trail.difficulty}`;
}

export function selectionContext(trail: Trail): string {
  return `The user selected ${trail.name} (ID ${trail.id}).`;
}
