import { Icon } from "./icon";

/** A name's first letter, on a colour that the name picks. */
export function Avatar({ name, bot }: { name: string; bot?: boolean }) {
  const letters = [...name];
  const hue = letters.reduce((hash, letter) => (hash * 47 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <span class="avatar" style={{ "--hue": hue }} aria-hidden="true">
      {bot ? <Icon name="bot" /> : letters[0]?.toUpperCase()}
    </span>
  );
}
