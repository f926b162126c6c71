import { myId } from "../api/session";
import { t } from "../i18n";
import { link } from "../router";

interface Props {
  name: string;
  /** A program plays on this account, which a label beside the name says. */
  program?: boolean;
}

/** A person's name, and a link to their profile for a viewer who is logged in. A deleted account has neither. */
export function Name({ userId, name, program }: Props & { userId?: string }) {
  const shown = name || t().deletedPlayer;
  return userId && myId.value && shown !== t().deletedPlayer ? (
    <a class="name" href={link("player", userId)}>
      <Breakable name={shown} program={program} />
    </a>
  ) : (
    <Breakable class="name" name={shown} program={program} />
  );
}

/** A name, isolated from the text around it. It has no spaces, so it may wrap after _ - . and before a capital. */
export function Breakable({ name, program, class: className }: Props & { class?: string }) {
  const parts = name.replace(/[_.-](?=[^_.-])|\p{Ll}(?=\p{Lu})/gu, "$&\n").split("\n");
  return (
    <bdi class={className} data-long={name.length > 10}>
      {parts.flatMap((part, i) => (i > 0 ? [<wbr key={i} />, part] : part))}
      {program && (
        <>
          {" "}
          <span class="program">{t().programLabel}</span>
        </>
      )}
    </bdi>
  );
}
