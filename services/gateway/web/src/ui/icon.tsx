const strokes = {
  arrow: "M4 12h16M14 6l6 6-6 6",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chat: "M4 5h16v11H11l-4 4v-4H4z",
  check: "M5 12.5l5 5 9-10",
  close: "M6 6l12 12M18 6 6 18",
  exit: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  first: "M6 5v14M18 5l-8 7 8 7",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  heart: "M12 20c-3-3.5-9-7-9-11.5a4.7 4.7 0 0 1 9-1.5 4.7 4.7 0 0 1 9 1.5c0 4.5-6 8-9 11.5z",
  help: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.9.6-1.3 1-1.3 2M12 17v.1",
  last: "M18 5v14M6 5l8 7-8 7",
  house: "M3 11.5 12 4l9 7.5M5.5 10v10h13V10M10 20v-6h4v6",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  next: "M9 5l7 7-7 7",
  pause: "M8.5 5v14M15.5 5v14",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20c0-8 13-8 13 0M16 4.5a3.3 3.3 0 0 1 0 6M18.5 14.5c2 1 3 3 3 5.5",
  person: "M12 3.5a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c0-8 15-8 15 0",
  plus: "M12 5v14M5 12h14",
  previous: "M15 5l-7 7 7 7",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2.5v2.5H14zM20 14v.1M14 20h.1M20 17.5V20h-2.5",
  sheet: "M4 4h16v16H4zM4 9.5h16M4 15h16M10 4v16",
  shield: "M12 3l8 3c0 8-2.5 12-8 15-5.5-3-8-7-8-15zM8.5 11.5l2.5 2.5 4.5-5",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  swords: "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 4 5M17 6h3.5c0 3-1 5-4 5M12 14v6M8 20h8",
  undo: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16M12 8v4.5l3 1.5",
};

export type IconName = keyof typeof strokes;

/** With a label an icon speaks for itself; without one it is decoration. */
export function Icon({ name, label, class: extra = "" }: { name: IconName; label?: string; class?: string }) {
  return (
    <svg class={`icon ${extra}`} viewBox="0 0 24 24" role="img" aria-hidden={!label}>
      <title>{label}</title>
      <path d={strokes[name]} />
    </svg>
  );
}
