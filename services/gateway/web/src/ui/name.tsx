import { t } from "../i18n";
import { link } from "../router";

/** A person's name, and a link to their profile if they have one. A deleted account has neither. */
export function Name({ userId, name }: { userId?: string; name: string }) {
  const shown = name || t().deletedPlayer;
  return userId && shown !== t().deletedPlayer ? (
    <a class="name" href={link("player", userId)}>
      <Breakable name={shown} />
    </a>
  ) : (
    <Breakable class="name" name={shown} />
  );
}

/** A name, isolated from the text around it. It has no spaces, so it may wrap after _ - . and before a capital. */
export function Breakable({ name, class: className }: { name: string; class?: string }) {
  const parts = name.replace(/[_.-](?=[^_.-])|\p{Ll}(?=\p{Lu})/gu, "$&\n").split("\n");
  return (
    <bdi class={className} data-long={name.length > 10}>
      {parts.flatMap((part, i) => (i > 0 ? [<wbr key={i} />, part] : part))}
    </bdi>
  );
}
