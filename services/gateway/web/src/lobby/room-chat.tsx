import { t } from "../i18n";
import { Name } from "../ui/name";
import { Chat } from "./chat";
import { people } from "./view";

/** Who is in the room that is open, and what they say. */
export function RoomChat() {
  const present = people.value;
  return (
    <section class="panel">
      <h2>{t().roomChat}</h2>
      {present && (
        <details>
          <summary>{t().peopleHere(present.count)}</summary>
          <p class="names">{present.people.map((person) => person.name && <Name key={person.userId} {...person} />)}</p>
        </details>
      )}
      <Chat />
    </section>
  );
}
