import { signal } from "@preact/signals";
import { load, onChange, save } from "./storage";

const key = "corazones.settings.v1";

/** Every setting's values, the default first. */
export const choices = {
  language: ["auto", "en", "el", "es"],
  theme: ["auto", "light", "dark"],
  speed: ["normal", "slow", "fast", "instant"],
  deck: ["two", "four"],
  sound: ["off", "on"],
  notifications: ["off", "on"],
  bots: ["medium", "easy", "expert"],
} as const;

export type Settings = { [Name in keyof typeof choices]: (typeof choices)[Name][number] };

function read(): Settings {
  const saved = load<Record<string, unknown>>(key) ?? {};
  return Object.fromEntries(
    Object.entries(choices).map(([name, values]) => [name, values.find((value) => value === saved[name]) ?? values[0]]),
  ) as Settings;
}

export const settings = signal(read());

export function choose<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
  settings.value = { ...settings.value, [name]: value };
  save(key, settings.value);
}

onChange(key, () => {
  settings.value = read();
});
