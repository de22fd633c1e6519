// The Tools panel.

export function showTools() {}
