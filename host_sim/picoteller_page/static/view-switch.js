// Switches the page between its two views: "unit" (a picture of the device) and "table" (tiles).

import { recall, remember } from "./preferences.js";
import { shieldSpotOf } from "./double-tap-shield.js";

const VIEWS = ["table", "unit"];
const CHOICE = "picoteller view";
const NARROW = "(max-width: 679.98px), (max-height: 479.98px)";

export const isTableView = () => document.body.dataset.view === "table";

export function setUpViews(onSwitch) {
  const address = new URL(location);
  const usual = matchMedia(NARROW).matches ? "table" : "unit";
  const wanted = [address.searchParams.get("view"), recall(CHOICE), usual];
  document.body.dataset.view = wanted.find((view) => VIEWS.includes(view));

  addEventListener("click", (click) => {
    const view = click.target.closest?.("[data-to-view]")?.dataset.toView;
    if (!view) return;
    document.body.dataset.view = view;
    document.body.classList.remove("more");
    remember(CHOICE, view);
    if (address.searchParams.has("view")) {
      address.searchParams.set("view", view);
      history.replaceState(null, "", address);
    }
    onSwitch();
    scrollTo(0, 0);
    shieldSpotOf(click);
    // The clicked button is now hidden, so focus the one that switches back, for a keyboard user.
    const back = [...document.querySelectorAll("[data-to-view]")].find((button) => button.offsetParent);
    if (!click.detail) back?.focus({ preventScroll: true });
  });
}
