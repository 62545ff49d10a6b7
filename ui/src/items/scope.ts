import type { Id, Place, StoreRow } from "@/api/bindings";
import type { Option } from "@/components/pick";
import { dotted, say, t } from "@/words/words.svelte";
import { ICONS } from "./kinds";

/** A store's id, a project's id, or nothing for everything. */
export type Scope = Id | undefined;

/** The places that have something on disk, each with only those stores. */
export function filled(places: Place[] | undefined): Place[] {
  const shown = (store: StoreRow) => store.exists && !store.hidden;
  return (places ?? [])
    .map((place) => ({ ...place, stores: place.stores.filter(shown) }))
    .filter((place) => place.stores.length > 0 || place.shared > 0);
}

/** Whether a project's items come from more than one store of its own, so that the project is a scope too. */
function isMixed({ stores, shared }: Place): boolean {
  return stores.length > 1 || shared > 0;
}

export function scopeOptions(places: Place[]): Option<Scope>[] {
  const ofPlace = (place: Place) => {
    const { project, name, stores } = place;
    const label = say(name);
    return [
      ...(project && isMixed(place) ? [{ value: project.id, label }] : []),
      ...stores.map(({ id, name, kind }) => ({ value: id, label: dotted(label, name), icon: ICONS[kind] })),
    ];
  };
  return [{ value: undefined, label: t("library-everything") }, ...places.flatMap(ofPlace)];
}

/** A scope as the core's queries take it. */
export function queryOf(scope: Scope, places: Place[]): { store?: Id; project?: Id } {
  return places.some((place) => scope && place.project?.id === scope) ? { project: scope } : { store: scope };
}
