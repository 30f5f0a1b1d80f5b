import { tools } from "./thread";
import type { Machine, Project } from "./types";

/** Every machine, once `loadCatalogue` is done. */
export const machines: Machine[] = [];

export async function loadCatalogue(): Promise<void> {
  machines.push(...(await tools.ask((engine) => engine.machines())));
}

export function machineOf({ machine: name }: Pick<Project, "machine">): Machine {
  const machine = machines.find((it) => it.name === name);
  if (!machine) throw new Error(`there is no machine called ${name}`);
  return machine;
}

export function machineChoices(): [string, string][] {
  return machines.map(({ name, title }) => [name, title]);
}
