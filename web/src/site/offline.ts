// Installs the service worker, and offers a new version of the site once that has it.
import type { Session } from "../workbench/session";

/** In milliseconds. What solving does not need waits so long, and leaves a slow network to what it does. */
const DELAY = 20_000;

export async function keepOffline(session: Session): Promise<void> {
  // There is none over plain HTTP, or in some private windows. The site then needs the network to start.
  const registration = await navigator.serviceWorker?.register("service.js").catch(() => undefined);
  if (!registration) return;
  setTimeout(async () => (await navigator.serviceWorker.ready).active?.postMessage("keep the rest"), DELAY);
  const offer = () => {
    const { active, waiting } = registration;
    if (!active || !waiting) return;
    session.offerUpdate(() => {
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      // Another tab may have taken the offer already.
      if (waiting.state === "installed") waiting.postMessage("take over");
      else location.reload();
    });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // Browsers grant this to an installed site without asking, and then never clear its drafts to make room.
  if (matchMedia("(display-mode: standalone)").matches) await navigator.storage?.persist?.();
}
