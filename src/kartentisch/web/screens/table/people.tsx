/** Who is at the table. */

import type { Person } from "../../net/protocol.ts";
import { Avatar } from "../../ui/avatar.tsx";
import { Ask } from "../../ui/controls.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { Icon } from "../../ui/icons.tsx";
import { readAloud } from "../../ui/voice.tsx";
import { t } from "../../ui/words.ts";
import { openPerson, standing } from "./person.tsx";
import { type AtTable, isPresent, looksOf, type Table } from "./table.ts";

/** A person's face and name, as a button that opens their dialog. */
export const PersonButton = ({
  table,
  person,
  inDialog,
}: AtTable & { person: Person; inDialog?: boolean }) => (
  <button
    type="button"
    class={isPresent(person) ? "person" : "person away"}
    data-key={`person:${person.id}`}
    onClick={() =>
      table.isForChild && !inDialog ? readAloud(person.label) : openPerson(table, person.id)
    }
  >
    <span class="face">
      <Avatar {...looksOf(person)} />
      {person.id === table.state.table.host && <Icon name="crown" />}
    </span>
    <span class="who">
      <bdi>{person.label}</bdi>
      <small>
        {standing(table, person)}
        {person.aid && <Icon name="eye" />}
        {person.hints && <Icon name="bulb" />}
        {person.aloud && <Icon name="sound" />}
      </small>
    </span>
  </button>
);

export const openPeople = (table: Table) =>
  openDialog({
    kind: "people",
    title: () => t("people.title"),
    body: () => (
      <>
        <p>{t(table.state.you.host ? "people.note.host" : "people.note")}</p>
        <div class="roster">
          {table.people.map((person) => (
            <PersonButton key={person.id} table={table} person={person} inDialog />
          ))}
        </div>
      </>
    ),
  });

export function addPerson(table: Table) {
  async function add(name: string) {
    const fault = await table.attempt({ type: "add_person", name });
    if (!fault) dialog.close();
    return fault;
  }
  const dialog = openDialog({
    kind: "naming",
    title: () => t("people.add.title"),
    body: () => (
      <>
        <p>{t("people.add.note")}</p>
        <Ask
          name="name"
          label={t("people.add.name")}
          action={t("people.add.yes")}
          input={{ autofocus: true }}
          onSubmit={add}
        />
      </>
    ),
  });
}
