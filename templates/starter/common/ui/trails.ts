// What render_trails returns, and how the view words it for the model.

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
}

export function selectionContext(trail: Trail): string {
  return `The user selected ${trail.name} (ID ${trail.id}).`;
}
