// The script of the site.
import { BadLink, followLink } from "../workbench/link";
import { showWorkbench } from "../workbench/main";
import { siteBackend } from "./backend";
import { keepOffline } from "./offline";

const script = document.currentScript;
const assets = new URL(".", script instanceof HTMLScriptElement ? script.src : location.href);

void showWorkbench(siteBackend(assets), async (session) => {
  const follow = async () => {
    const link = location.hash;
    if (!link) return;
    // The puzzle will be edited, and the address would then be that of another.
    history.replaceState(history.state, "", location.pathname + location.search);
    await followLink(session, link).catch((fault) => {
      // A reload or an update may yet open it.
      if (!session.view && !(fault instanceof BadLink)) history.replaceState(history.state, "", link);
      session.tell([], fault);
    });
  };
  addEventListener("hashchange", follow);
  await follow();
  void keepOffline(session);
});
