import type { Club } from "../gen/corazones/club/v1/club_pb";
import { Check, Field } from "../ui/form";
import { words } from "./words";

/** The name of a club or of a season. */
export function NameField({ name }: { name?: string }) {
  return (
    <Field
      name="name"
      label={words().name}
      defaultValue={name}
      maxLength={60}
      pattern=".*\S.*"
      autocomplete="off"
      autocapitalize="sentences"
      dir="auto"
    />
  );
}

export function ClubFields({ club }: { club?: Club }) {
  return (
    <>
      <NameField name={club?.name} />
      <Field
        name="description"
        label={words().description}
        defaultValue={club?.description}
        required={false}
        maxLength={300}
        autocomplete="off"
        autocapitalize="sentences"
        dir="auto"
      />
      <div>
        <Check name="listed" label={words().listIt} defaultChecked={club?.listed} />
        <small>{words().unlistedMeans}</small>
      </div>
    </>
  );
}

export const clubFrom = (field: (name: string) => string) => ({
  name: field("name"),
  description: field("description"),
  listed: !!field("listed"),
});
