// The script of the page that `polyburr open` serves.
import { showWorkbench } from "../workbench/main";
import { server } from "./backend";

// The fragment is the token, so a new one is a new server.
addEventListener("hashchange", () => location.reload());
void showWorkbench(server);
