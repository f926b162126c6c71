import { effect } from "@preact/signals";
import { prefersDark } from "../device";
import { language, t } from "../i18n";
import { languageIsMissing } from "../i18n/language";
import { choose, type Settings, settings } from "../settings";
import { speeds } from "../table/pace";
import { Choice } from "../ui/form";
import { NotLoaded } from "../ui/on-demand";

/** One setting, as a row of its values. */
export function SettingChoice<Name extends keyof Settings>({ name, quiet }: { name: Name; quiet?: boolean }) {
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
      {languageIsMissing.value && <NotLoaded />}
    </>
  );
}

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
