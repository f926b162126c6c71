import "./ui/theme.css";
import "./ui/elements.css";
import "./ui/layout.css";
import { render } from "preact";
import { followServer } from "./api/server";
import { followLanguage } from "./i18n/language";
import { followLobby } from "./lobby/stream";
import { App } from "./shell/app";
import { callAttention } from "./shell/attention";
import { applyPreferences } from "./shell/preferences";
import { followTables } from "./table/current";

applyPreferences();
followServer();
followLobby();
followTables();
callAttention();
void followLanguage().then(() => render(<App />, document.getElementById("app") ?? document.body));
