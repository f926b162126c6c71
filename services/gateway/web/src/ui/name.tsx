import { link } from "../router";

/** A person's name, isolated from the text around it, and a link to their profile if they have one. */
export function Name({ userId, name }: { userId?: string; name: string }) {
  return userId ? (
    <a class="name" href={link("player", userId)}>
      <bdi>{name}</bdi>
    </a>
  ) : (
    <bdi class="name">{name}</bdi>
  );
}
