// Import this first to use the client's words without a page.
import "./events";
import { choose } from "../../src/settings";

choose("language", "en");
