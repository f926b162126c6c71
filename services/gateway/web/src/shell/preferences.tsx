import { effect } from "@preact/signals";
import { useState } from "preact/hooks";
import { prefersDark } from "../device";
import { language, t } from "../i18n";
import type { Words } from "../i18n/en";
import { languageIsMissing } from "../i18n/language";
import { choose, type Settings, settings } from "../settings";
import { speeds } from "../table/pace";
import { Choice } from "../ui/form";
import { NotLoaded } from "../ui/on-demand";
import { notifying, obstacle, switchOn } from "./notifications";

/** One setting, as a row of its values. */
export function SettingChoice<Name extends keyof Words["settings"]>({ name, quiet }: { name: Name; quiet?: boolean }) {
  const { label, ...values } = t().settings[name];
  return (
    <Choice
      legend={label}
      quiet={quiet}
      options={Object.entries(values) as [Settings[Name], string][]}
      value={settings.value[name]}
      onChange={(value) => choose(name, value)}
    />
  );
}

export function Preferences() {
  return (
    <>
      {(["language", "theme", "speed", "deck", "sound"] as const).map((name) => (
        <SettingChoice key={name} name={name} />
      ))}
      <NotificationChoice />
      {languageIsMissing.value && <NotLoaded />}
    </>
  );
}

/** It shows what is in force, so it goes back to off if the browser says no. */
function NotificationChoice() {
  // Each refusal is a new object, so that the radio buttons are drawn again.
  const [refused, setRefused] = useState<{ why: "denied" | NonNullable<typeof obstacle> }>();
  const words = t().notifications;
  async function change(on: boolean) {
    setRefused(undefined);
    if (!on) choose("notifications", "off");
    else if (obstacle || !(await switchOn())) setRefused({ why: obstacle ?? "denied" });
  }
  return (
    <div class="field">
      <Choice
        legend={words.label}
        options={[
          [false, words.off],
          [true, words.on],
        ]}
        value={notifying.value}
        onChange={change}
      />
      {refused ? (
        <p class="error" role="alert" ref={showWhole}>
          {words[refused.why]}
        </p>
      ) : (
        <small>{words.about}</small>
      )}
    </div>
  );
}

const showWhole = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

/** Hands the settings to the style sheets. */
export function applyPreferences(): void {
  effect(() => {
    const { theme, deck, speed } = settings.value;
    const root = document.documentElement;
    root.lang = language.value;
    root.dataset.theme = theme === "auto" ? (prefersDark.value ? "dark" : "light") : theme;
    root.dataset.deck = deck;
    root.dataset.speed = speed;
    root.style.setProperty("--tempo", String(Math.min(1, speeds[speed])));
  });
}
